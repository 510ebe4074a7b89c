// The kinds of number that an elimination can run in. In each, a default `Number` is zero.
//
// `reciprocal` gives nothing for a pivot that will not do: one that is not positive, or has no inverse.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

#include "numbers/arithmetic.h"

namespace statesum::chain {

struct RationalField {
  using Number = Rational;

  static Number from(const Quantity& value) { return value.exact(); }
  static Quantity to_quantity(const Number& value) { return value; }

  static bool is_zero(const Number& value) { return sgn(value) == 0; }
  static void add(Number& sum, const Number& term) { sum += term; }
  static Number multiply(const Number& a, const Number& b) { return a * b; }
  static std::optional<Number> reciprocal(const Number& value) {
    return sgn(value) > 0 ? std::optional<Number>(1 / value) : std::nullopt;
  }
};

// Any modulus below 2^63.
class ResidueField : public ModularArithmetic {
 public:
  explicit ResidueField(uint64_t modulus)
      : ModularArithmetic(modulus),
        shift_(std::countl_zero(modulus)),
        divisor_(modulus << shift_),
        inverse_(static_cast<uint64_t>(~__uint128_t{0} / divisor_)) {}

  static bool is_zero(Number value) { return value == 0; }

  // Möller and Granlund's division by an invariant integer: two products in place of a 128-bit division.
  Number multiply(Number a, Number b) const {
    const __uint128_t product = static_cast<__uint128_t>(a << shift_) * b;
    const __uint128_t estimate = (product >> 64) * inverse_ + product;
    uint64_t rest = static_cast<uint64_t>(product) - (static_cast<uint64_t>(estimate >> 64) + 1) * divisor_;
    rest += divisor_ & -static_cast<uint64_t>(rest > static_cast<uint64_t>(estimate));
    return std::min(rest, rest - divisor_) >> shift_;
  }

 private:
  int shift_;
  uint64_t divisor_;
  uint64_t inverse_;
};

// Fast, and promises nothing: what it gives is a guess to be checked.
struct DoubleField {
  using Number = double;

  static Number from(const Quantity& value) { return value.bounds().low_double(); }
  static Quantity to_quantity(Number value) {
    return std::isfinite(value) ? Interval::of_double(value) : Interval();
  }

  static bool is_zero(Number value) { return value == 0; }
  static void add(Number& sum, Number term) { sum += term; }
  static Number multiply(Number a, Number b) { return a * b; }
  static std::optional<Number> reciprocal(Number value) {
    return value > 0 ? std::optional(1 / value) : std::nullopt;
  }
};

// Non-negative floats that cannot overflow or underflow. An operation loses less than a factor 1 + 2^-63.
struct WideField {
  struct Number {
    uint64_t mantissa = 0;
    int64_t exponent = 0;
  };

  static int bits() { return 63; }

  static Number from(const Quantity& value) { return uncounted(WideFloatArithmetic::from(value)); }
  static Quantity to_quantity(Number value) { return Interval::of_word(value.mantissa, value.exponent); }

  static bool is_zero(Number value) { return value.mantissa == 0; }

  static void add(Number& sum, Number term) {
    WideFloatArithmetic::Number total = {sum.mantissa, sum.exponent};
    WideFloatArithmetic::add(total, {term.mantissa, term.exponent});
    sum = uncounted(total);
  }

  static Number multiply(Number a, Number b) {
    return uncounted(WideFloatArithmetic::multiply({a.mantissa, a.exponent}, {b.mantissa, b.exponent}));
  }

  static std::optional<Number> reciprocal(Number value) {
    if (is_zero(value)) return std::nullopt;
    return Number{static_cast<uint64_t>((~__uint128_t{0} >> 1) / value.mantissa), -value.exponent - 127};
  }

 private:
  static Number uncounted(const WideFloatArithmetic::Number& value) {
    return {value.mantissa, value.exponent};
  }
};

// Floats of any precision and either sign. An operation is off by less than a factor 1 + 2^-bits.
class LongField {
 public:
  using Number = Interval;  // always a point

  explicit LongField(int bits) : bits_(bits) {}

  int bits() const { return bits_; }

  Number from(const Quantity& value) const { return value.bounds(bits_ + 1).with_bits(bits_ + 1).low(); }
  static Quantity to_quantity(const Number& value) { return value; }

  static bool is_zero(const Number& value) { return value.is_zero(); }
  static void add(Number& sum, const Number& term) { sum = (sum + term).low(); }
  static Number multiply(const Number& a, const Number& b) { return (a * b).low(); }
  std::optional<Number> reciprocal(const Number& value) const {
    return value.sign() == 1 ? std::optional((Interval(1, bits_ + 1) / value).low()) : std::nullopt;
  }

 private:
  int bits_;
};

}  // namespace statesum::chain
