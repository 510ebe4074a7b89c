#include "numbers/wide_float.h"

#include <cmath>

#include "numbers/gmp_word.h"

namespace statesum {
namespace {

// At least (1 + 2^-bits)^roundings, since 1 + x <= e^x. A small x needs no series: e^x <= 1 + x + x^2, and
// the factor below covers x^2 twice over, which leaves room for its own rounding.
Interval growth(double roundings, int bits) {
  constexpr int kSmall = -20;
  if (roundings > std::ldexp(1, bits + kSmall)) return exp(Interval::of_double(roundings, -bits)).high();

  const double more = roundings * (1 + std::ldexp(2, kSmall));
  return (Interval::of_double(1) + Interval::of_double(more, -bits)).high();
}

}  // namespace

WideFloatArithmetic::Number WideFloatArithmetic::from(const Quantity& value) {
  const Interval bounds = value.bounds().with_bits(64);
  if (bounds.is_zero()) return {};

  const Dyadic low = bounds.low_dyadic();
  const double width = std::ldexp(bounds.relative_width(), 63);
  if (bounds.sign() != 1 || abs(low.exponent) > gmp_word(kLimit) || width > kLimit) throw PrecisionLost{};

  // Bernoulli's inequality gives (1 + u)^k >= 1 + k u, so these roundings cover the width.
  const auto shift = static_cast<int>(64 - bit_length(low.mantissa));
  return {low.mantissa.get_ui() << shift, low.exponent.get_si() - shift,
          static_cast<uint64_t>(std::ceil(width))};
}

Quantity WideFloatArithmetic::to_quantity(const Number& value) {
  Interval low = Interval::of_word(value.mantissa, value.exponent);
  if (value.roundings == 0) return low;

  const double roundings = std::nextafter(static_cast<double>(value.roundings), INFINITY);
  return Interval::hull(low, low * growth(roundings, 63));
}

// With u = 2^-63, k roundings and q = 2^127 / mantissa in (2^63, 2^64], the true reciprocal's mantissa lies
// from q (1 - k u) to q. The result is `low` > q (1 - k u) - 3, and so q / low < (1 + u)^(k + 4) while k^2 u
// is tiny. Doubling it is exact.
std::optional<WideFloatArithmetic::Number> WideFloatArithmetic::reciprocal(const Number& value) {
  constexpr uint64_t kMostRoundings = 4096;
  if (value.mantissa == 0 || value.roundings > kMostRoundings) return std::nullopt;
  if (value.mantissa == kTopBit && value.roundings == 0) return Number{kTopBit, -value.exponent - 126, 0};

  const auto quotient = static_cast<uint64_t>((~__uint128_t{0} >> 1) / value.mantissa);
  const auto share = static_cast<uint64_t>(static_cast<__uint128_t>(quotient) * value.roundings >> 63);
  const uint64_t low = quotient - share - 1;
  const int shift = low < kTopBit ? 1 : 0;
  return Number{low << shift, -value.exponent - 127 - shift, value.roundings + 4};
}

Interval widen_by_roundings(const Interval& computed, double roundings, int bits) {
  const Interval factor = growth(roundings, bits);
  return Interval::hull(computed / factor, computed * factor);
}

}  // namespace statesum
