// Explores one call as a process of its own, and sums the weight of each result.
#pragma once

#include "process/shortcuts/summaries.h"

namespace statesum {

// See `Summaries::Solver`.
std::optional<Summary> solve_call(Machine& machine, Summaries& summaries);

}  // namespace statesum
