#include "chain/decisions/decisions.h"

#include <algorithm>

#include "base/collections.h"
#include "chain/decisions/induction.h"
#include "chain/decisions/stalling.h"

namespace statesum::chain {
namespace {

bool has_cycles(const Graph& graph, const Components& components) {
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (std::ranges::count(graph.edges_from(node), node, &Edge::target) > 0) return true;
  }
  return components.has_long_cycles();
}

Strategy maximize(const DecisionProblem& problem, const Arena& arena, std::span<const EndValue> ends,
                  const Arithmetic& arithmetic, Budget& budget) {
  const NodeId size = arena.graph.size();
  if (const Components components(arena.graph, budget); !has_cycles(arena.graph, components))
    return induce_backwards({arena, components, ends, problem.start, arithmetic}, budget);

  budget.reserve(32.0 * static_cast<double>(arena.graph.edge_count() + size),
                 "finding where a player can stall");
  const bool may_stay = problem.endless == DecisionProblem::Endless::scores_zero;
  std::vector<bool> finite(size, true);
  if (!may_stay) {
    const Outlook outlook = outlook_of(arena, 1, arithmetic, budget);
    for (NodeId node = 0; node < size; ++node)
      finite[node] = outlook.competes[node] && !outlook.unbounded[node];

    if (!finite[problem.start]) {
      Strategy strategy = {std::nullopt, Policy(size, Strategy::kNoPick)};
      if (outlook.unbounded[problem.start]) {
        strategy.value = Quantity::infinity();
      } else if (outlook_of(arena, -1, arithmetic, budget).competes[problem.start]) {
        strategy.value = Quantity::infinity(-1);
      }
      return strategy;
    }
  }

  const ReducedArena reduced(arena, finite, may_stay, budget);
  const Components components(reduced.arena().graph, budget);
  Strategy best = induce_backwards({reduced.arena(), components, ends, problem.start, arithmetic}, budget);
  return {std::move(best.value), reduced.expand(best.picks)};
}

}  // namespace
}  // namespace statesum::chain

namespace statesum {

Strategy best_strategy(const DecisionProblem& problem, const Arithmetic& arithmetic, Budget& budget) {
  // To minimize is to maximize the negative.
  const Quantity sign = problem.maximize ? 1 : -1;
  chain::Vector weights(problem.weights.begin(), problem.weights.end());
  chain::Vector rewards = mapped(problem.rewards, [&](const Quantity& reward) { return reward * sign; });
  const auto ends =
      mapped(problem.ends, [&](const EndValue& end) { return EndValue{end.node, end.value * sign}; });
  weights.emplace_back(1);
  rewards.resize(weights.size());

  // Residues cannot be compared, so the best strategy is found exactly.
  Strategy strategy = chain::maximize(problem, {problem.graph, problem.decides, weights, rewards}, ends,
                                      arithmetic.is_modular() ? Arithmetic::exact() : arithmetic, budget);

  if (strategy.value) *strategy.value *= sign;
  if (arithmetic.is_modular() && strategy.value && strategy.value->is_exact())
    strategy.value = strategy.value->modulo(arithmetic.modulus);
  for (NodeId node = 0; node < problem.graph.size(); ++node) {
    if (!problem.decides[node] || problem.graph.edges_from(node).empty())
      strategy.picks[node] = Strategy::kNoPick;
  }
  return strategy;
}

}  // namespace statesum
