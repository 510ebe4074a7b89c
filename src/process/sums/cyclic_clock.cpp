#include "process/sums/cyclic_clock.h"

#include "base/collections.h"
#include "base/failure.h"
#include "chain/paths/paths.h"

namespace statesum {

SolvedPasses solve_passes(const ClockProblem& problem, const Arithmetic& arithmetic, Budget& budget) {
  // A pass ends in a copy of the next head, which has no edges.
  std::vector<NodeId> targets = marked_nodes(problem.is_head);
  std::vector<NodeId> arrival = all_indexes<NodeId>(problem.graph.size());
  NodeId size = problem.graph.size();
  for (const NodeId head : targets) arrival[head] = size++;
  for (const NodeId output : problem.outputs) {
    if (!problem.is_head[output]) targets.push_back(output);
  }
  const std::vector<NodeId> sinks = mapped(targets, [&](NodeId target) { return arrival[target]; });

  Graph pass = problem.graph.redirected([&](NodeId, NodeId to) { return arrival[to]; });
  while (pass.size() < size) pass.finish_node();

  // The weights of a clock are never residues.
  const Arithmetic within = arithmetic.is_modular() ? Arithmetic::exact() : arithmetic;
  SolvedPasses solved;
  for (NodeId node = 0; node < arrival.size(); ++node) {
    const std::vector<Quantity> sums =
        problem.is_head[node]
            ? sum_paths({pass, problem.weights, std::array{Inflow{node, 1}}, sinks}, within, budget)
            : std::vector<Quantity>();
    for (size_t index = 0; index < sums.size(); ++index) {
      if (sums[index].is_infinite()) throw fault("the weights of one pass of the loop add up to infinity");
      if (sums[index].is_zero()) continue;
      solved.graph.add_edge(targets[index], solved.weights.size());
      solved.weights.push_back(sums[index]);
    }
    solved.graph.finish_node();
  }
  return solved;
}

}  // namespace statesum
