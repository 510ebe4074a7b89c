// For a strongly connected component, any positive v is a witness (Collatz and Wielandt): the sum converges
// if M v >= 0 and is not all 0, and diverges if M v <= 0. So v may be guessed by any means, and is then
// checked. For chances, v = 1 does it.
#include "chain/linear/convergence.h"

#include <algorithm>

#include "base/collections.h"
#include "chain/linear/elimination.h"
#include "numbers/decimal.h"

namespace statesum::chain {
namespace {

// What the slacks say by themselves.
std::optional<bool> converges_by_slacks(const LinearSystem& system) {
  bool some_positive = false;
  bool some_negative = false;
  for (NodeId node = 0; node < system.size(); ++node) {
    const std::optional<int> sign = system.slack_of(node).sign();
    if (!sign) return std::nullopt;
    some_positive |= sign == 1;
    some_negative |= sign == -1;
  }
  return some_positive && some_negative ? std::nullopt : std::optional(some_positive);
}

std::optional<Convergence> check_witness(const LinearSystem& system, Vector scale, int bits, Budget& budget) {
  for (Quantity& entry : scale) {
    if (entry.sign() != 1) return std::nullopt;
    if (entry.is_bounds()) entry = entry.bounds().with_bits(bits);
  }
  const std::optional<bool> converges = converges_by_slacks(with_scaled_columns(system, scale, budget));
  if (!converges) return std::nullopt;
  return Convergence{*converges, std::move(scale)};
}

// Some steps towards the leading eigenvector of A + I, which is a witness unless the sum is close to the
// brink.
Vector guess_by_powers(const LinearSystem& system, Budget& budget) {
  constexpr int kSteps = 200;
  const std::vector<double> values =
      mapped(system.values, [](const Quantity& value) { return DoubleField::from(value); });

  std::vector<double> guess(system.size(), 1);
  std::vector<double> next(system.size());
  for (int step = 0; step < kSteps; ++step) {
    budget.poll();
    for (NodeId node = 0; node < system.size(); ++node) {
      next[node] = (2 - values[system.slack[node]]) * guess[node];
      for (const Edge& edge : system.graph.edges_from(node))
        next[node] += values[edge.label] * (guess[edge.target] - guess[node]);
    }
    const double largest = std::ranges::max(next);
    std::ranges::transform(next, guess.begin(), [&](double entry) { return entry / largest; });
  }

  return mapped(guess, [](double entry) { return DoubleField::to_quantity(entry); });
}

// The solution of M v = 1, or nothing if a pivot is not positive.
template <class Field>
std::optional<Vector> guess_by_elimination(const Field& field, const LinearSystem& system,
                                           const Ordering& ordering, Budget& budget) {
  const auto factors = LuFactors<Field>::of(field, system, ordering, budget);
  if (!factors) return std::nullopt;
  return factors->solve(Vector(system.size(), 1), std::vector<bool>(system.size(), true),
                        Direction::backward);
}

// An exact system whose A is nowhere above the true one.
LinearSystem with_least_weights(const LinearSystem& system) {
  LinearSystem least;
  for (const Quantity& value : system.values) {
    least.add_value(value.is_exact() ? value.exact() : to_rational(value.bounds().low_dyadic()));
  }
  for (NodeId node = 0; node < system.size(); ++node) {
    Quantity slack = system.slack_of(node);
    for (const Edge& edge : system.graph.edges_from(node)) {
      slack += system.values[edge.label] - least.values[edge.label];
      least.graph.add_edge(edge.target, edge.label);
    }
    least.graph.finish_node();
    least.slack.push_back(
        least.add_value(slack.is_exact() ? slack.exact() : to_rational(slack.bounds().high_dyadic())));
  }
  return least;
}

}  // namespace

Convergence settle_convergence(const LinearSystem& system, int bits, Budget& budget) {
  if (const std::optional<bool> converges = converges_by_slacks(system)) return {*converges};

  const int precision = std::max(bits, Arithmetic::kMachineBits) + 128;
  const auto check = [&](std::optional<Vector> guess) {
    return guess ? check_witness(system, std::move(*guess), precision, budget) : std::nullopt;
  };
  if (auto settled = check(guess_by_powers(system, budget))) return std::move(*settled);

  const Ordering ordering = order_pivots(system.graph, budget);
  if (auto settled = check(guess_by_elimination(DoubleField(), system, ordering, budget)))
    return std::move(*settled);
  if (auto settled = check(guess_by_elimination(LongField(precision), system, ordering, budget)))
    return std::move(*settled);

  // Exactly, the sum converges if and only if every pivot is positive. With bounds for weights, it diverges
  // if it does so for their low ends.
  std::optional<Vector> scale =
      guess_by_elimination(RationalField(), with_least_weights(system), ordering, budget);
  if (!scale) return {false};
  if (!std::ranges::all_of(system.values, &Quantity::is_exact)) throw PrecisionLost{};
  return {true, std::move(*scale)};
}

}  // namespace statesum::chain
