#pragma once

#include "engine/explorer.h"
#include "engine/source.h"
#include "engine/stage.h"
#include "engine/state_table.h"

namespace statesum {

// Fills in the graph and the heads of a clock's stage, whose entries are in the table. It expands just the
// states that some run is in while passes are left, so it meets no fault that no run has. Gives the heads at
// which a run can be when the passes are used up. Throws UnfitClock.
std::vector<NodeId> explore_clock_stage(Source& source, StateTable& table, Stage& stage,
                                        const ClockOptions& options, Budget& budget);

}  // namespace statesum
