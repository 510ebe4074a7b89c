// Folds a lattice down its middle, so that a cell and its reflection become one cell with a pair of values.
//
// The folded problem has the same sum, whatever the rules. If they read the same from both sides, then no
// rule of it can tell a pair from the swapped pair. That is a symmetry of values like any other, which
// symmetry.h proves, and it halves both the states and the work of a split sweep.
#pragma once

#include <optional>

#include "base/budget.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

// Not where there are holes, connections or rules on many cells. The cells must have two values too: with
// more, the sums for a pair cost more than twice those for a cell, which undoes the gain.
bool may_fold(const Problem& problem);

// Nothing if it may not be folded, or if a folded rule would read too many cells.
std::optional<Problem> folded(const Problem& problem, Budget& budget);

}  // namespace statesum::sweep
