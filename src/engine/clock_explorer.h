#pragma once

#include <optional>
#include <string>
#include <vector>

#include <functional>
#include "engine/source.h"
#include "engine/stage.h"
#include "engine/state_table.h"

namespace statesum {

// A loop that the source made a clock cannot be one: its body has a cycle or no end, or it begins again and
// again.
struct UnfitClock {
  std::string head;
};

// A clock whose length was left open keeps finding new states.
struct GrowingClock {};

struct ClockOptions {
  // Explores for all numbers of passes above 0 at once, and throws GrowingClock past this many states.
  std::optional<uint64_t> any_length_within;

  bool allows_cycles = false;

  // Called after each batch of states is expanded, after each layer of them, and after each pass.
  std::function<void()> on_batch = [] {};
  std::function<void()> on_layer = [] {};
  std::function<void()> on_pass = [] {};
};

// Fills in the graph and the heads of a clock's stage, whose entries are in the table. It expands just the
// states that some run is in while passes are left, so it meets no fault that no run has. Gives the heads at
// which a run can be when the passes are used up. Throws UnfitClock.
std::vector<NodeId> explore_clock_stage(Source& source, StateTable& table, Stage& stage,
                                        const ClockOptions& options, Budget& budget);

}  // namespace statesum
