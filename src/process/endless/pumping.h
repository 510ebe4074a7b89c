#pragma once

#include <optional>
#include <string>

#include "process/explore/exploration.h"

namespace statesum {

// Tries to prove that an unfinished exploration has no end of states, and names the variables that grow.
//
// It looks for a path from a state A to a state A + d of the same shape, and runs that path from A + k d with
// k unknown. If every test on the way comes out the same for all k >= 0, and it arrives at A + (k + 1) d,
// then the path can be taken again and again.
std::optional<std::string> prove_endless(Exploration& exploration);

}  // namespace statesum
