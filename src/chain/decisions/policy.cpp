#include "chain/decisions/policy.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "chain/linear/fields.h"
#include "chain/paths/cycle.h"

namespace statesum::chain {
namespace {

// The edges that a run may take under the policy.
std::span<const Edge> edges_taken(const Game& game, const Policy& policy, NodeId node) {
  const std::span<const Edge> edges = game.graph.edges_from(node);
  return game.decides[node] ? edges.subspan(policy[node], 1) : edges;
}

// Value iteration in doubles. It proves nothing, but a sweep costs a thousandth of an evaluation.
Policy guess_policy(const Game& game, Budget& budget) {
  constexpr int kMostSweeps = 1000;
  std::unordered_map<LabelId, double> by_label;
  std::vector<double> weights;
  std::vector<double> rewards;
  for (NodeId node = 0; node < game.end(); ++node) {
    for (const Edge& edge : game.graph.edges_from(node)) {
      const auto [known, is_new] = by_label.try_emplace(edge.label);
      if (is_new) known->second = DoubleField::from(game.weights[edge.label]);
      weights.push_back(known->second);
      const Quantity& reward = game.rewards[game.index_of(edge)];
      rewards.push_back(reward.is_zero() ? 0 : DoubleField::from(reward));
    }
  }

  std::vector<double> values(game.graph.size());
  Policy policy(game.graph.size());
  bool moving = true;
  for (int sweep = 0; moving && sweep < kMostSweeps; ++sweep) {
    budget.poll();
    moving = false;
    for (NodeId node = game.end(); node-- > 0;) {
      const std::span<const Edge> edges = game.graph.edges_from(node);
      const size_t first = game.index_of(edges[0]);
      double value = game.decides[node] ? -std::numeric_limits<double>::infinity() : 0;
      for (uint32_t place = 0; place < edges.size(); ++place) {
        const double term = weights[first + place] * (rewards[first + place] + values[edges[place].target]);
        if (game.decides[node] && term > value) policy[node] = place;
        value = game.decides[node] ? std::max(value, term) : value + term;
      }
      moving = moving || std::abs(value - values[node]) > 1e-12 * std::abs(value);
      values[node] = value;
    }
  }
  return policy;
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

  // The guess stands wherever it can reach the end; the other nodes are turned towards those.
  std::vector<bool> ends(game.graph.size());
  ends[game.end()] = true;
  steer_towards(game.graph, ends, policy, [&](NodeId from, const Edge& edge) {
    return !game.decides[from] || &edge == edges_taken(game, policy, from).data();
  });
  steer_towards(game.graph, ends, policy, [](NodeId, const Edge&) { return true; });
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
      if (!game.decides[node]) continue;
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
