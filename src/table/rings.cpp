#include "table/rings.h"

namespace statesum::table {
namespace {

// A long double may have more bits than a double, so it is taken in parts.
template <class Float>
Interval exactly(Float number) {
  constexpr int kBits = 256;
  int exponent = 0;
  Interval sum = Interval().with_bits(kBits);
  for (Float rest = std::frexp(number, &exponent); rest != 0;) {
    const auto part = static_cast<double>(rest);
    sum = sum + Interval::of_double(part, exponent);
    rest -= part;
  }
  return sum;
}

}  // namespace

// The two parts have 106 bits, and what the bounds leave open beyond them goes into the error.
template <class Float>
Ball<Float> Balls<Float>::from(const Quantity& value) {
  if (value.is_exact() && value.exact().get_num().fits_sint_p() && value.exact().get_den().fits_sint_p()) {
    const Float near =
        static_cast<Float>(value.exact().get_num().get_si()) / value.exact().get_den().get_si();
    return {near, is_whole(value.exact()) ? 0 : Number::kUnit * std::abs(near)};
  }

  const Interval bounds = value.bounds();
  const Dyadic high = bounds.high_dyadic();
  const Integer exponent = high.exponent + gmp_word(bit_length(high.mantissa));
  if (abs(exponent) > std::numeric_limits<Float>::max_exponent - 128) throw PrecisionLost{};

  const auto shift = static_cast<int>(exponent.get_si());
  const Interval scaled = bounds * Interval::of_double(1, -shift);
  const double first = scaled.low_double();
  const Interval rest = scaled - Interval::of_double(first);
  const Float near = static_cast<Float>(first) + rest.low_double();
  const Float error = Number::kUnit * std::abs(near) + (rest.high_double() - rest.low_double());
  return {std::ldexp(near, shift), std::ldexp(error, shift)};
}

template <class Float>
Quantity Balls<Float>::to_quantity(Number value) {
  if (is_zero(value)) return {};
  if (!std::isfinite(value.value) || !std::isfinite(2 * value.error)) throw PrecisionLost{};
  const Interval middle = exactly(value.value);
  const Interval radius = exactly(2 * value.error);
  return Interval::hull(middle - radius, middle + radius);
}

template class Balls<double>;
template class Balls<long double>;

}  // namespace statesum::table
