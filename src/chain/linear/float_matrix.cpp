#include "chain/linear/float_matrix.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numbers/wide_float.h"

namespace statesum::chain {

std::optional<FloatMatrix> FloatMatrix::of(const LinearSystem& system, Direction direction) {
  constexpr int64_t kSafeExponent = 300;
  constexpr uint64_t kMostRoundings = uint64_t{1} << 30;
  constexpr auto kEpsilon = static_cast<double>(std::numeric_limits<Extended>::epsilon());

  FloatMatrix matrix;
  uint64_t roundings = 0;
  for (const Quantity& value : system.values) {
    const WideFloatArithmetic::Number wide = WideFloatArithmetic::from(value);
    if (std::abs(wide.exponent) > kSafeExponent || wide.roundings > kMostRoundings) return std::nullopt;
    matrix.weights.push_back(
        std::ldexp(static_cast<Extended>(wide.mantissa), static_cast<int>(wide.exponent)));
    roundings = std::max(roundings, wide.roundings);
  }

  matrix.graph = system.graph.reversed();
  if (direction == Direction::backward) matrix.graph = matrix.graph.reversed();

  for (NodeId node = 0; node < system.size(); ++node) {
    Extended diagonal = matrix.weights[system.slack[node]];
    for (const Edge& edge : system.graph.edges_from(node)) diagonal += matrix.weights[edge.label];
    matrix.diagonal.push_back(diagonal);

    // One rounding is at most half an epsilon, which leaves room for the terms of second order.
    const size_t operations = system.graph.edges_from(node).size() + matrix.graph.edges_from(node).size() + 6;
    matrix.noise.push_back(std::ldexp(static_cast<double>(roundings), -62) +
                           static_cast<double>(operations) * kEpsilon);
  }
  return matrix;
}

}  // namespace statesum::chain
