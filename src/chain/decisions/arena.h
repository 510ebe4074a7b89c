// A decision problem as the solvers see it, and what its shape alone decides.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "chain/linear/linear_system.h"

namespace statesum::chain {

// The player maximizes.
struct Arena {
  const Graph& graph;
  const std::vector<bool>& decides;
  const Vector& weights;  // by label
  const Vector& rewards;  // by label

  // The last label has weight 1 and no reward, for edges that a solver adds.
  LabelId plain() const { return static_cast<LabelId>(weights.size() - 1); }
};

// By node: the place of an edge among that node's edges.
using Policy = std::vector<uint32_t>;

using EdgeFilter = std::function<bool(NodeId from, const Edge& edge)>;

// The largest sets in which the player can keep a run for ever, going everywhere within them, by allowed
// edges. Gives each node's set, or kNoGroup.
constexpr uint32_t kNoGroup = ~uint32_t{0};
std::vector<uint32_t> end_components(const Arena& arena, const std::vector<bool>& allowed_labels,
                                     Budget& budget);

// The nodes from which the player can reach a target with chance 1. Targets must not be forced out of the
// targets.
std::vector<bool> surely_reaching(const Arena& arena, const std::vector<bool>& targets, Budget& budget);

// Adds to `reached` every node with a path of allowed edges to it, and points the policy along that path.
void steer_towards(const Graph& graph, std::vector<bool>& reached, Policy& policy, const EdgeFilter& allowed);

}  // namespace statesum::chain
