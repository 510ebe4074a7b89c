// A decision problem as the solvers see it, and what its shape alone decides.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/scoped.h"
#include "chain/decisions/decision_problem.h"
#include "chain/linear/linear_system.h"

namespace statesum::chain {

// The player maximizes. The functions of this file take all decisions to be one player's.
struct Arena {
  const Graph& graph;
  std::span<const Owner> owners;
  const Vector& weights;  // by label
  const Vector& rewards;  // by label

  bool decides(NodeId node) const { return owners[node] != Owner::chance; }

  // The last label has weight 1 and no reward, for edges that a solver adds.
  LabelId plain() const { return static_cast<LabelId>(weights.size() - 1); }
};

// What is asked of an arena. The arithmetic is exact or bounded.
struct Task {
  Arena arena;
  std::span<const EndValue> ends;
  NodeId start;
  DecisionProblem::Endless endless;
  Arithmetic arithmetic;
  bool keeps_values;
};

// The same task from the other side: the players change places, and all scores their sign.
class MirroredTask : Pinned {
 public:
  explicit MirroredTask(const Task& task);

  const Task& task() const { return task_; }

  // What a solution of it means for the original.
  static Strategy unmirrored(Strategy strategy);

 private:
  std::vector<Owner> owners_;
  Vector rewards_;
  std::vector<EndValue> ends_;
  Task task_;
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

// Keeps the policy wherever it can lead to a node without edges, and turns the other nodes towards those.
void steer_to_ends(const Graph& graph, std::span<const Owner> owners, Policy& policy);

}  // namespace statesum::chain
