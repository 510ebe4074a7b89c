#pragma once

#include "engine/source.h"
#include "engine/stage.h"
#include "engine/state_table.h"

namespace statesum {

// Fills in the graph and the heads of a clock's stage, whose entries are in the table. It expands just the
// states that some run is in while passes are left, so it meets no fault that no run has. Gives the heads at
// which a run can be when the passes are used up. Throws UnfitClock.
//
// With `any_length_within`, it does so for all numbers of passes above 0 at once, and throws GrowingClock
// past that many states.
std::vector<NodeId> explore_clock_stage(Source& source, StateTable& table, Stage& stage,
                                        std::optional<uint64_t> any_length_within, Budget& budget);

}  // namespace statesum
