#include "chain/decisions/decisions.h"

#include <algorithm>

#include "base/collections.h"
#include "chain/decisions/induction.h"
#include "chain/decisions/one_player.h"
#include "chain/decisions/two_players.h"

namespace statesum::chain {
namespace {

Strategy solve(const Task& task, Budget& budget) {
  const Graph& graph = task.arena.graph;
  const auto takes_part = [&](Owner owner) { return std::ranges::count(task.arena.owners, owner) > 0; };
  const bool has_opponent = takes_part(Owner::opponent);
  if (has_opponent && !takes_part(Owner::player))
    return MirroredTask::unmirrored(solve(MirroredTask(task).task(), budget));

  const Components components(graph, budget);
  if (!has_cycles(graph, components)) return induce_backwards(task, components, budget);

  Iterated iterated;
  if (has_opponent || task.arithmetic.is_in_machine_floats())
    iterated = iterate_backwards(task, components, has_opponent, budget);
  if (iterated.strategy.value && task.arithmetic.is_in_machine_floats()) return std::move(iterated.strategy);
  if (!has_opponent) return solve_for_one(task, budget);
  return solve_for_two(task, iterated.has_picks ? std::move(iterated.strategy.picks) : Policy(graph.size()),
                       budget);
}

}  // namespace
}  // namespace statesum::chain

namespace statesum {

Strategy best_strategy(const DecisionProblem& problem, const Arithmetic& arithmetic, Budget& budget) {
  chain::Vector weights(problem.weights.begin(), problem.weights.end());
  chain::Vector rewards(problem.rewards.begin(), problem.rewards.end());
  weights.emplace_back(1);
  rewards.resize(weights.size());

  // A player who minimizes is the opponent of one who maximizes.
  const std::vector<Owner> owners =
      mapped(problem.owners, [&](Owner owner) { return problem.maximize ? owner : other_side(owner); });

  // Residues cannot be compared, so the best strategy is found exactly.
  Strategy strategy = chain::solve({{problem.graph, owners, weights, rewards},
                                    problem.ends,
                                    problem.start,
                                    problem.endless,
                                    arithmetic.is_modular() ? Arithmetic::exact() : arithmetic,
                                    problem.keeps_values},
                                   budget);

  if (arithmetic.is_modular() && strategy.value && strategy.value->is_exact())
    strategy.value = strategy.value->modulo(arithmetic.modulus);
  for (NodeId node = 0; node < problem.graph.size(); ++node) {
    const bool is_finite =
        strategy.values.empty() || (strategy.values[node] && !strategy.values[node]->is_infinite());
    if (owners[node] == Owner::chance || problem.graph.edges_from(node).empty() || !is_finite)
      strategy.picks[node] = Strategy::kNoPick;
  }
  if (!problem.keeps_values) strategy.values = {};
  return strategy;
}

}  // namespace statesum
