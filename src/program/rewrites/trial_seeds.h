// `for trial in range(n): random.seed(trial)`.
//
// The machine refuses a run whose seeds could repeat its draws, and for that it keeps them all. That would
// make every pass of a loop differ from the others.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

// Takes the argument from the module's only seed, if it is a statement of the block, or if it is given the
// variable of a loop of the block, which differs in each pass. False if there is no such seed.
bool drop_seed_that_cannot_repeat(const Node& module, Node& block, const analysis::Effects& effects);

}  // namespace statesum
