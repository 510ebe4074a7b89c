// `for n in range(1, 1001): ...`, and then `wins / n`.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

// Where a loop of the block runs to its end, and its variable is read only after it, this gives the variable
// its last value beforehand. The passes are then all alike, and the loop can be a clock. False if there is no
// such loop.
bool assign_final_indexes_first(Node& block, const analysis::Effects& effects, const Names& variables);

}  // namespace statesum
