// Sums over all the paths of a weighted graph, cycles included.
#pragma once

#include <span>
#include <vector>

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

// For each sink, the sum over all paths into it of the inflow times the edges' weights.
// It is an exact 0 if there is no such path, and infinite if the sum diverges. Any other result is exact or
// of the arithmetic's kind. Throws NoInverse or PrecisionLost where the arithmetic cannot settle the sum.
std::vector<Quantity> sum_paths(const PathProblem& problem, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum
