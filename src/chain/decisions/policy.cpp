#include "chain/decisions/policy.h"

#include <algorithm>
#include <unordered_map>

#include "chain/decisions/value_iteration.h"
#include "chain/paths/cycle.h"

namespace statesum::chain {
namespace {

// The edges that a run may take under the policy.
std::span<const Edge> edges_taken(const Game& game, const Policy& policy, NodeId node) {
  const std::span<const Edge> edges = game.graph.edges_from(node);
  return game.decides(node) ? edges.subspan(policy[node], 1) : edges;
}

// A sweep of value iteration costs a thousandth of an evaluation.
Policy guess_policy(const Game& game, Budget& budget) {
  std::unordered_map<LabelId, DoubleScores::Number> weights;
  ValueIteration iteration;
  try {
    for (NodeId node = 0; node < game.end(); ++node) {
      for (const Edge& edge : game.graph.edges_from(node)) {
        const auto [weight, is_new] = weights.try_emplace(edge.label);
        if (is_new) weight->second = DoubleScores::from(game.weights[edge.label]);
        const Quantity& reward = game.rewards[game.index_of(edge)];
        iteration.add_edge(edge.target, weight->second,
                           reward.is_zero() ? DoubleScores::Number() : DoubleScores::from(reward));
      }
      iteration.finish_node(game.owners[node]);
    }
    iteration.run(budget);
  } catch (const PrecisionLost&) {
    return Policy(game.graph.size());
  }
  return iteration.policy();
}

// Bounds are only found for sums of one sign, so gains and losses are summed apart.
Vector solve_signed(Cycle& cycle, Vector b, const Arithmetic& arithmetic) {
  const std::vector<bool> all(b.size(), true);
  if (arithmetic.is_exact()) return cycle.solve(std::move(b), all);

  Vector losses(b.size());
  for (size_t i = 0; i < b.size(); ++i) {
    if (b[i].sign().value_or(-1) >= 0) continue;
    losses[i] = b[i].sign() ? -b[i] : b[i].bounds().high() - b[i].bounds().low() - b[i].bounds().low();
    b[i] = b[i].sign() ? 0 : b[i] + losses[i];
  }

  Vector x = cycle.solve(std::move(b), all);
  losses = cycle.solve(std::move(losses), all);
  for (size_t i = 0; i < x.size(); ++i) {
    if (!losses[i].is_zero()) x[i] = x[i] - losses[i];
  }
  return x;
}

}  // namespace

Policy first_policy(const Game& game, Budget& budget) {
  Policy policy = guess_policy(game, budget);
  steer_to_ends(game.graph, game.owners, policy);
  return policy;
}

std::optional<Vector> evaluate_policy(const Game& game, const Vector& rewards, const Policy& policy,
                                      const Arithmetic& arithmetic, Budget& budget) {
  Graph chain;
  for (NodeId node = 0; node < game.graph.size(); ++node) {
    for (const Edge& edge : edges_taken(game, policy, node)) chain.add_edge(edge.target, edge.label);
    chain.finish_node();
  }

  const Components components(chain, budget);
  budget.reserve(2.0 * sizeof(Quantity) * chain.size(), "valuing a strategy");
  Vector values(chain.size());
  for (uint32_t component = components.size(); component-- > 0;) {
    const std::span<const NodeId> nodes = components.nodes(component);
    Vector b(nodes.size());
    bool cyclic = false;
    bool leaves = false;
    for (size_t i = 0; i < nodes.size(); ++i) {
      budget.poll();
      for (const Edge& edge : edges_taken(game, policy, nodes[i])) {
        (components.of(edge.target) == component ? cyclic : leaves) = true;
        const Quantity& reward = rewards[game.index_of(edge)];
        if (reward.is_zero() && values[edge.target].is_zero()) continue;  // values inside are still 0
        b[i] += game.weights[edge.label] * (reward + values[edge.target]);
      }
    }

    if (cyclic) {
      if (!leaves) return std::nullopt;
      Cycle cycle(system_of_component(chain, game.weights, components, component), Direction::backward,
                  arithmetic, budget);
      b = solve_signed(cycle, std::move(b), arithmetic);
    }
    for (size_t i = 0; i < nodes.size(); ++i) values[nodes[i]] = std::move(b[i]);
  }
  return values;
}

std::optional<Solution> improve_policy(const Game& game, const Vector& rewards, Policy policy,
                                       const Arithmetic& arithmetic, Budget& budget) {
  while (std::optional<Vector> values = evaluate_policy(game, rewards, policy, arithmetic, budget)) {
    bool switched = false;
    for (NodeId node = 0; node < game.end(); ++node) {
      if (!game.decides(node)) continue;
      budget.poll();

      const std::span<const Edge> options = game.graph.edges_from(node);
      Quantity best = (*values)[node];
      for (uint32_t place = 0; place < options.size(); ++place) {
        Quantity value = rewards[game.index_of(options[place])] + (*values)[options[place].target];
        if ((value - best).sign() != 1) continue;
        best = std::move(value);
        policy[node] = place;
        switched = true;
      }
    }
    if (!switched) return Solution{std::move(*values), std::move(policy)};
  }
  return std::nullopt;
}

}  // namespace statesum::chain
