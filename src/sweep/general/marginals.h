// The weight of each value of each cell, by one sweep forwards and one backwards.
#pragma once

#include <vector>

#include "base/budget.h"
#include "numbers/arithmetic.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

// By cell, then by choice. A run also weighs `by_tally[its tally]`, and one with a larger tally is dropped.
// No row may be repeated. A choice that no run makes gets a 0.
std::vector<std::vector<Quantity>> weigh_choices(Problem problem, const std::vector<Quantity>& by_tally,
                                                 const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::sweep
