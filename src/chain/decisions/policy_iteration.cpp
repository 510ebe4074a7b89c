// Exactly, a policy that no option improves is the best. With bounds, an option may be better by less than
// their width, and a run may take such options many times. So the upper bound needs a proof of its own: let
// the advantage of an option be its value less that of its node, under the policy. Any strategy that ends is
// worth the policy's value plus the advantages that it expects to collect. If h is at least "advantage plus h
// of the target" at every option, and at least the mean of h over the targets at every chance, h bounds that
// sum.
#include "chain/decisions/policy_iteration.h"

#include <algorithm>

#include "chain/decisions/policy.h"
#include "numbers/decimal.h"

namespace statesum::chain {
namespace {

// The low or the high end of each number. Values grow with rewards, so the two ends can be solved apart, and
// the width that enters a game is not multiplied in it.
Vector ends_of(Vector numbers, Interval (Interval::*end)() const, int bits) {
  for (Quantity& number : numbers) {
    if (!number.is_zero()) number = (number.bounds(bits).with_bits(bits).*end)();
  }
  return numbers;
}

// Upper bounds, by edge. A chance and the policy's own option have none.
Vector advantages_over(const Game& game, const Vector& rewards, const Solution& solution, int bits) {
  Vector advantages(rewards.size());
  for (NodeId node = 0; node < game.end(); ++node) {
    const std::span<const Edge> edges = game.graph.edges_from(node);
    for (uint32_t place = 0; game.decides(node) && place < edges.size(); ++place) {
      if (place == solution.policy[node]) continue;
      const size_t index = game.index_of(edges[place]);
      advantages[index] =
          (rewards[index] + solution.values[edges[place].target] - solution.values[node]).bounds(bits).high();
    }
  }
  return advantages;
}

bool bounds_advantages(const Game& game, const Vector& advantages, const Vector& h) {
  const auto is_covered = [&](const Quantity& value, NodeId node) {
    return (value - h[node]).bounds().high().sign() != 1;
  };
  for (NodeId node = 0; node < game.end(); ++node) {
    Quantity mean;
    for (const Edge& edge : game.graph.edges_from(node)) {
      if (game.decides(node) && !is_covered(advantages[game.index_of(edge)] + h[edge.target], node))
        return false;
      if (!game.decides(node)) mean += game.weights[edge.label] * h[edge.target];
    }
    if (!game.decides(node) && !is_covered(mean, node)) return false;
  }
  return true;
}

// By node: how much better than the policy a strategy can do.
std::optional<Vector> bound_regret(const Game& game, const Vector& rewards, const Solution& solution,
                                   const Arithmetic& arithmetic, Budget& budget) {
  const int bits = arithmetic.bits + 64;
  const Vector advantages = advantages_over(game, rewards, solution, bits);
  if (std::ranges::none_of(advantages, [](const Quantity& advantage) { return advantage.sign() == 1; }))
    return Vector(game.graph.size());

  // h is guessed as the best sum of advantages, with a small bonus at each step to leave room for rounding.
  Vector padded = advantages;
  for (NodeId node = 0; node < game.end(); ++node) {
    const Interval value = solution.values[node].bounds(bits);
    const Interval size = Interval::hull(value, -value).high();
    const Quantity bonus =
        (value.high() - value.low() + size * Interval::of_double(1, -bits)) * Interval::of_double(1, -8);
    for (const Edge& edge : game.graph.edges_from(node)) padded[game.index_of(edge)] += bonus;
  }

  std::optional<Solution> guess =
      improve_policy(game, ends_of(padded, &Interval::high, bits), solution.policy, arithmetic, budget);
  if (!guess) return std::nullopt;
  Vector h = ends_of(std::move(guess->values), &Interval::high, bits);
  return bounds_advantages(game, advantages, h) ? std::optional(std::move(h)) : std::nullopt;
}

// Nothing if the upper bound cannot be proved.
std::optional<Solution> solve_with_bounds(const Game& game, const Arithmetic& arithmetic, Budget& budget) {
  const int bits = arithmetic.bits + 64;
  const Vector high = ends_of(game.rewards, &Interval::high, bits);
  const Vector low = ends_of(game.rewards, &Interval::low, bits);

  std::optional<Solution> solution =
      improve_policy(game, high, first_policy(game, budget), arithmetic, budget);
  const std::optional<Vector> regret =
      solution ? bound_regret(game, high, *solution, arithmetic, budget) : std::nullopt;
  if (!regret) return std::nullopt;

  const Vector floor =
      low == high ? solution->values : *evaluate_policy(game, low, solution->policy, arithmetic, budget);
  for (NodeId node = 0; node < game.end(); ++node) {
    Quantity& value = solution->values[node];
    value = Interval::hull(floor[node].bounds(bits).low(), (value + (*regret)[node]).bounds(bits).high());
  }
  return solution;
}

// With one end of each reward that is not exact.
std::optional<Solution> solve_exactly(const Game& game, Dyadic (Interval::*end)() const, Budget& budget) {
  Vector rewards = game.rewards;
  for (Quantity& reward : rewards) {
    if (reward.is_bounds()) reward = to_rational((reward.bounds().*end)());
  }
  return improve_policy(game, rewards, first_policy(game, budget), Arithmetic::exact(), budget);
}

}  // namespace

std::optional<Solution> solve_game(const Game& game, const Arithmetic& arithmetic, Budget& budget) {
  if (arithmetic.is_bounded()) {
    if (std::optional<Solution> solution = solve_with_bounds(game, arithmetic, budget)) return solution;

    // Bounds cannot tell a loop that gains nothing from one that gains very little. Fractions can, and with
    // real chances, the low ends may still prove a gain.
    if (!std::ranges::all_of(game.weights, &Quantity::is_exact)) {
      const Vector low = ends_of(game.rewards, &Interval::low, arithmetic.bits + 64);
      if (improve_policy(game, low, first_policy(game, budget), arithmetic, budget)) throw PrecisionLost{};
      return std::nullopt;
    }
  }

  std::optional<Solution> solution = solve_exactly(game, &Interval::low_dyadic, budget);
  if (!solution || std::ranges::all_of(game.rewards, &Quantity::is_exact)) return solution;

  const std::optional<Solution> ceiling = solve_exactly(game, &Interval::high_dyadic, budget);
  if (!ceiling) throw PrecisionLost{};
  for (NodeId node = 0; node < game.end(); ++node) {
    const int bits = arithmetic.bits + 64;
    solution->values[node] =
        Interval::hull(solution->values[node].bounds(bits), ceiling->values[node].bounds(bits));
  }
  return solution;
}

}  // namespace statesum::chain
