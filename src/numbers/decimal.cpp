#include "numbers/decimal.h"

#include <algorithm>
#include <cmath>

#include "numbers/gmp_word.h"

namespace statesum {
namespace {

// Writes `whole * 10^exponent`, for a whole number other than 0.
std::string written(const Integer& whole, const Integer& exponent, int precision) {
  std::string digits = Integer(abs(whole)).get_str();
  const Integer leading = exponent + (digits.size() - 1);
  digits.erase(digits.find_last_not_of('0') + 1);
  const std::string sign = whole < 0 ? "-" : "";

  if (leading < -4 || leading >= std::max(precision, 16)) {
    if (digits.size() > 1) digits.insert(1, ".");
    const Integer magnitude = abs(leading);
    return sign + digits + (leading < 0 ? "e-" : "e+") + (magnitude < 10 ? "0" : "") + magnitude.get_str();
  }

  const int64_t before_point = leading.get_si() + 1;
  if (before_point <= 0) return sign + "0." + std::string(-before_point, '0') + digits;
  if (static_cast<size_t>(before_point) < digits.size()) return sign + digits.insert(before_point, ".");
  return sign + digits + std::string(before_point - digits.size(), '0');
}

// Writes `value * 10^extra_exponent`.
std::string rounded(const Rational& value, const Integer& extra_exponent, int digits, Rounding rounding) {
  if (value == 0) return "0";

  // Start from an estimate of the last digit's place that is never too high, and correct it.
  const double bits = static_cast<double>(bit_length(value.get_num())) - bit_length(value.get_den());
  auto exponent = static_cast<int64_t>(std::floor(bits * std::log10(2.0))) - digits - 1;
  Rational scaled = times_power_of_ten(value, -exponent);
  for (const Integer limit = power(Integer(10), digits); abs(scaled) >= limit; ++exponent) scaled /= 10;

  const Integer whole = rounding == Rounding::down ? floor_of(scaled)
                        : rounding == Rounding::up ? ceil_of(scaled)
                                                   : round_half_even(scaled);
  return written(whole, extra_exponent + gmp_word(exponent), digits);
}

}  // namespace

Rational to_rational(const Dyadic& value) {
  // A float's exponent has no limit, but GMP aborts on a number that it cannot hold.
  constexpr int kLargestExponent = 1 << 24;
  if (abs(value.exponent) > kLargestExponent) throw PrecisionLost{};

  const Rational whole(value.mantissa);
  const int64_t shift = value.exponent.get_si();
  return shift < 0 ? Rational(whole >> -shift) : Rational(whole << shift);
}

double bytes_to_write(const Rational& value) {
  // The digits take 2.4 times the size of the number, and are copied once. GMP's scratch space is larger yet.
  constexpr double kBytesPerBit = 1.4;
  return kBytesPerBit * static_cast<double>(bit_length(value.get_num()) + bit_length(value.get_den()));
}

std::string to_decimal(const Rational& value, int digits, Rounding rounding) {
  return rounded(value, 0, digits, rounding);
}

std::string to_decimal(const Dyadic& value, int digits, Rounding rounding) {
  constexpr int kLargestShift = 1 << 14;
  if (abs(value.exponent) < kLargestShift) return to_decimal(to_rational(value), digits, rounding);

  // Too far from 1 to write as a fraction: take out a power of ten first, within bounds.
  const int bits = 4 * digits + 64 + static_cast<int>(bit_length(value.exponent));
  const Interval tens = Interval(value.exponent, bits) * log(Interval(2, bits)) / log(Interval(10, bits));
  const Integer exponent = floor_of(to_rational(tens.low_dyadic()));
  const Interval rest = Interval::of_dyadic(value, bits) / power(Interval(10, bits), exponent);
  return rounded(to_rational(rounding == Rounding::up ? rest.high_dyadic() : rest.low_dyadic()), exponent,
                 digits, rounding);
}

std::string to_decimal(const Interval& bounds, int digits, Rounding rounding) {
  if (rounding == Rounding::down) return to_decimal(bounds.low_dyadic(), digits, rounding);
  if (rounding == Rounding::up) return to_decimal(bounds.high_dyadic(), digits, rounding);

  Dyadic middle = (bounds.low().with_bits(bounds.bits() + 2) + bounds.high()).low_dyadic();
  --middle.exponent;
  return to_decimal(middle, digits, rounding);
}

}  // namespace statesum
