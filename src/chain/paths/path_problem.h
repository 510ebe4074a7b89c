// A weighted graph, with the places at which weight enters it and is collected.
#pragma once

#include <span>

#include "base/budget.h"
#include "engine/graph.h"
#include "numbers/arithmetic.h"

namespace statesum {

struct PathProblem {
  const Graph& graph;

  // By label. Each is positive: exact, or bounds where a real was involved and the arithmetic is bounded.
  // The weights that leave a node may add up to anything.
  std::span<const Quantity> weights;

  // Each is positive (whatever its residue says), and is exact, infinite or of the arithmetic's kind.
  std::span<const Inflow> inflows;

  // Distinct nodes. If one has edges of its own, a path counts each time that it gets there.
  std::span<const NodeId> sinks;
};

}  // namespace statesum
