// `results = np.zeros(n)`, and then `results[i] = ...` for each `i in range(n)`.
#pragma once

#include "program/compiler/effects.h"

namespace statesum {

// Where a loop of the block fills a list or an array that was made for it in turn, and has no other use for
// its variable, this makes it append instead. The list can then be a history, and the loop a clock.
void append_instead_of_filling(Node& block, const Effects& effects, const Names& hidden);

}  // namespace statesum
