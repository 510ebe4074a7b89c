// Runs that never end.
#pragma once

#include <optional>

#include "process/sums/counters.h"

namespace statesum {

// Marks the nodes of an open stage from which no way leads out of it.
std::vector<bool> find_trapped(const Stage& stage, Budget& budget);

// Whether the weights that leave each of the nodes add up to 1.
bool have_only_chances(const Stage& stage, std::span<const NodeId> nodes, std::span<const Quantity> weights);

// A copy of the stage in which the marked nodes have no edges.
Stage without_edges_from(const Stage& stage, const std::vector<bool>& marked);

// 1 or -1 if on every trapped run the outcome's counters take it without bound in that direction.
std::optional<int> direction_of_trapped(const CounterFlow& flow, const Stage& stage,
                                        const std::vector<bool>& trapped, Budget& budget);

}  // namespace statesum
