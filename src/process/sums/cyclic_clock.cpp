#include "process/sums/cyclic_clock.h"

#include "base/collections.h"
#include "base/failure.h"
#include "chain/paths/paths.h"

namespace statesum {

SolvedPasses solve_passes(const ClockProblem& problem, const Arithmetic& arithmetic, Budget& budget) {
  // A pass ends in a copy of the next head, which has no edges.
  std::vector<NodeId> arrival(problem.graph.size());
  std::vector<NodeId> targets;
  NodeId size = problem.graph.size();
  for (NodeId node = 0; node < problem.graph.size(); ++node) {
    arrival[node] = problem.is_head[node] ? size++ : node;
    if (problem.is_head[node]) targets.push_back(node);
  }
  for (const NodeId output : problem.outputs) {
    if (!problem.is_head[output]) targets.push_back(output);
  }
  const std::vector<NodeId> sinks = mapped(targets, [&](NodeId target) { return arrival[target]; });

  Graph pass;
  for (NodeId node = 0; node < size; ++node) {
    for (const Edge& edge :
         node < arrival.size() ? problem.graph.edges_from(node) : std::span<const Edge>()) {
      pass.add_edge(arrival[edge.target], edge.label);
    }
    pass.finish_node();
  }

  // The weights of a clock are never residues.
  const Arithmetic within = arithmetic.kind == Arithmetic::Kind::modular ? Arithmetic::exact() : arithmetic;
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
