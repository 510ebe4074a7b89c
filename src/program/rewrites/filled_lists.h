// `results = np.zeros(n)`, and then `results[i] = ...` for each `i in range(n)`.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

// Where a loop of the block fills a list or an array that was made for it in turn, and has no other use for
// its variable, this makes it append instead. The list can then be a history, and the loop a clock. It
// changes one loop, and gives false if there is none.
bool append_instead_of_filling(Node& block, const analysis::Effects& effects, const Names& variables);

}  // namespace statesum
