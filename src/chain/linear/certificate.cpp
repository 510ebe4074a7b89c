// The inverse of a convergent M has no negative entry. So if |b - M x| <= r and M w >= c r, entry by entry,
// then x is within w / c of the solution. Both x and w are mere guesses; only these two products must be
// bounded, and each is one pass over the edges.
#include "chain/linear/certificate.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numbers/wide_float.h"

namespace statesum::chain {
namespace {

using Extendeds = std::vector<Extended>;

// b is scaled so that its largest entry is about 1. Adding this to each r then covers every underflow.
constexpr int kLeastExponent = -900;

// Covers the few roundings in combining the bounds themselves.
constexpr Extended kSafety = 1 + 0x1p-30L;

struct Residual {
  Extendeds value;  // b - M x, as computed
  Extendeds noise;  // a bound on the error of that
};

Residual residual_of(const FloatMatrix& matrix, const Extendeds& b, const Extendeds& x) {
  Residual residual = {Extendeds(b.size()), Extendeds(b.size())};
  for (NodeId node = 0; node < b.size(); ++node) {
    Extended inflow = b[node];
    for (const Edge& edge : matrix.graph.edges_from(node))
      inflow += matrix.weights[edge.label] * x[edge.target];
    const Extended outflow = matrix.diagonal[node] * x[node];
    residual.value[node] = inflow - outflow;
    residual.noise[node] = matrix.noise[node] * (inflow + outflow);
  }
  return residual;
}

struct Refined {
  Extendeds x;  // never negative, so that the sums in a residual cannot cancel
  Residual residual;
};

// Corrects x until each residual is lost in its noise or is below `slop` times its b.
std::optional<Refined> refine(const FloatMatrix& matrix, const Guesser& guess, const Extendeds& b,
                              Extended slop, Budget& budget) {
  constexpr int kMostRounds = 8;
  Refined refined = {Extendeds(b.size()), {b, Extendeds(b.size())}};
  for (int round = 0; round < kMostRounds; ++round) {
    budget.poll();
    std::vector<double> correction(refined.residual.value.begin(), refined.residual.value.end());
    if (!guess(correction)) return round == 0 ? std::nullopt : std::optional(std::move(refined));

    for (size_t i = 0; i < b.size(); ++i) {
      if (!(std::abs(correction[i]) < 0x1p300)) return std::nullopt;
      refined.x[i] = std::max<Extended>(0, refined.x[i] + correction[i]);
    }
    refined.residual = residual_of(matrix, b, refined.x);

    bool settled = true;
    for (size_t i = 0; i < b.size(); ++i)
      settled = settled && std::abs(refined.residual.value[i]) <= refined.residual.noise[i] + slop * b[i];
    if (settled) break;
  }
  return refined;
}

// The true b lies within `radius` of `middle`, times 2^exponent.
struct ScaledInput {
  Extendeds middle;
  Extendeds radius;
  int64_t exponent = std::numeric_limits<int64_t>::min();
};

ScaledInput scale_input(const Vector& b) {
  std::vector<WideFloatArithmetic::Number> wide;
  ScaledInput input;
  for (const Quantity& entry : b) {
    wide.push_back(entry.is_zero() ? WideFloatArithmetic::Number() : WideFloatArithmetic::from(entry));
    if (wide.back().mantissa != 0) input.exponent = std::max(input.exponent, wide.back().exponent + 64);
  }

  for (const WideFloatArithmetic::Number& entry : wide) {
    const bool vanishes = entry.mantissa == 0 || entry.exponent - input.exponent < kLeastExponent - 70;
    const Extended low = vanishes ? 0
                                  : std::ldexp(static_cast<Extended>(entry.mantissa),
                                               static_cast<int>(entry.exponent - input.exponent));
    const Extended width = std::ldexp(static_cast<Extended>(entry.roundings), -63);  // at most 1/8
    input.radius.push_back(low * width * (1 + width) / 2);
    input.middle.push_back(low + input.radius.back());
  }
  return input;
}

Interval as_interval(Extended value, int64_t exponent) {
  const auto head = static_cast<double>(value);
  const auto tail = static_cast<double>(value - head);
  return Interval::of_double(head, exponent) + Interval::of_double(tail, exponent);
}

}  // namespace

std::optional<Vector> certified_solution(const FloatMatrix& matrix, const Guesser& guess, const Vector& b,
                                         const std::vector<bool>& wanted, double tolerance, Budget& budget) {
  const ScaledInput input = scale_input(b);
  const std::optional<Refined> solution = refine(matrix, guess, input.middle, tolerance / 64, budget);
  if (!solution) return std::nullopt;

  Extendeds r(b.size(), std::ldexp(Extended{1}, kLeastExponent));
  for (size_t i = 0; i < b.size(); ++i)
    r[i] += std::abs(solution->residual.value[i]) + solution->residual.noise[i] + input.radius[i];
  const std::optional<Refined> w = refine(matrix, guess, r, 1e-3L, budget);
  if (!w) return std::nullopt;

  Extended shortfall = 0;  // 1 - c
  for (size_t i = 0; i < b.size(); ++i)
    shortfall = std::max(shortfall, (w->residual.value[i] + w->residual.noise[i]) / r[i]);
  if (shortfall > 0.9L) return std::nullopt;

  Vector x(b.size());
  for (const NodeId i : marked_nodes(wanted)) {
    budget.poll();

    // The second term covers what `as_interval` drops where an Extended is longer than two doubles.
    const Extended error = w->x[i] / (1 - shortfall) * kSafety + solution->x[i] * 0x1p-99L;
    if (!(error < solution->x[i]) || error < 0x1p-950L) return std::nullopt;
    const Interval margin = Interval::of_double(static_cast<double>(error), input.exponent);
    x[i] = as_interval(solution->x[i], input.exponent) + Interval::hull(-margin, margin);
  }
  return x;
}

}  // namespace statesum::chain
