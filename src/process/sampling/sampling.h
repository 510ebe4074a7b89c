// Draws successes of a process by their weight.
//
// The machine takes one real run, with nothing forgotten. At each draw it tries every option as far as the
// next state, and picks one in proportion to its weight times that state's prospects. So no run is ever
// rejected.
#pragma once

#include <span>
#include <vector>

#include "numbers/lottery.h"
#include "process/explore/exploration.h"

namespace statesum {

// The exploration must be complete, and of a query for samples. See `Method::sample`.
std::vector<SampledRun> sample_process(Exploration& exploration, std::string_view start, std::span<Dice> dice,
                                       const Arithmetic& arithmetic);

}  // namespace statesum
