// Small chains to test with, and the plain dense solver that the real ones are compared to.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <random>
#include <vector>

#include "chain/paths/paths.h"
#include "numbers/decimal.h"

namespace statesum {

struct Chain {
  Graph graph;
  std::vector<Quantity> weights;

  void add_edge(NodeId target, const Quantity& weight) {
    const auto known = std::ranges::find(weights, weight);
    graph.add_edge(target, known - weights.begin());
    if (known == weights.end()) weights.push_back(weight);
  }
};

using Matrix = std::vector<std::vector<Rational>>;

// The inverse of I - A, or nothing if the series I + A + A^2 + ... diverges.
inline std::optional<Matrix> dense_star(Matrix a) {
  const size_t size = a.size();
  for (size_t k = 0; k < size; ++k) {
    if (a[k][k] >= 1) return std::nullopt;
    const Rational loops = 1 / (1 - a[k][k]);
    Matrix next = a;
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = 0; a[i][k] != 0 && j < size; ++j) next[i][j] += a[i][k] * loops * a[k][j];
    }
    a = std::move(next);
  }
  for (size_t i = 0; i < size; ++i) a[i][i] += 1;
  return a;
}

// The sum over the paths from one node to another, with only the nodes on such paths taken into account.
inline Quantity dense_sum(const Chain& chain, NodeId from, NodeId to) {
  const std::vector<bool> after = reachable_from(chain.graph, std::vector{from});
  const std::vector<bool> before = reachable_from(chain.graph.reversed(), std::vector{to});
  Matrix a(chain.graph.size(), std::vector<Rational>(chain.graph.size()));
  for (NodeId node = 0; node < chain.graph.size(); ++node) {
    for (const Edge& edge : chain.graph.edges_from(node)) {
      if (after[node] && before[edge.target]) a[node][edge.target] += chain.weights[edge.label].exact();
    }
  }
  const std::optional<Matrix> star = dense_star(std::move(a));
  return star ? (*star)[from][to] : Quantity::infinity();
}

// Chances that add up to 1. A wild set has some as small as 10^-30.
inline std::vector<Rational> random_chances(std::mt19937& random, size_t count, bool wild) {
  std::vector<Rational> chances;
  Rational sum;
  for (size_t i = 0; i < count; ++i) {
    chances.emplace_back(Integer(1 + random() % 5) * power(Integer(10), wild ? random() % 3 * 15 : 0));
    sum += chances.back();
  }
  for (Rational& chance : chances) chance /= sum;
  return chances;
}

inline testing::AssertionResult agrees(const Quantity& result, const Quantity& truth,
                                       const Arithmetic& arithmetic, double width = 1e-12) {
  bool holds = result == truth;
  if (truth.is_exact() && result.is_residue())
    holds = result.residue(arithmetic.modulus) == truth.residue(arithmetic.modulus);
  if (truth.is_exact() && result.is_bounds()) {
    const Interval bounds = result.bounds();
    const Rational low = to_rational(bounds.low_dyadic());
    const Rational high = to_rational(bounds.high_dyadic());
    holds = low <= truth.exact() && truth.exact() <= high && bounds.relative_width() <= width;
  }
  if (holds) return testing::AssertionSuccess();

  const auto shown = [](const Quantity& value) -> std::string {
    if (value.is_residue() || value.is_infinite()) return value.is_residue() ? "a residue" : "infinite";
    return to_decimal(value.bounds(), 25, Rounding::down) + ".." +
           to_decimal(value.bounds(), 25, Rounding::up);
  };
  return testing::AssertionFailure() << shown(result) << " for " << shown(truth);
}

}  // namespace statesum
