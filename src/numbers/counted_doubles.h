#pragma once

#include <algorithm>
#include <cmath>

#include "numbers/wide_float.h"

namespace statesum {

// The machine's doubles, with roundings counted as WideFloatArithmetic counts them. They are several times as
// quick, and throw PrecisionLost where they would not do: far from 1, or beyond a relative width.
//
// The true value is within `roundings` factors of 1 + 2^-53, either way. Only a product is checked, so fewer
// than 2^31 terms may be added between two of them.
class CountedDoubles {
 public:
  struct Number {
    double value = 0;
    uint32_t roundings = 0;
  };

  explicit CountedDoubles(double widest)
      : most_roundings_(static_cast<uint32_t>(std::min(std::ldexp(widest, kBits - 1), 1e9))) {}

  // The conversion rounds once, and 512 of the wide roundings are less than one more.
  Number from(const Quantity& quantity) const {
    const WideFloatArithmetic::Number wide = WideFloatArithmetic::from(quantity);
    if (wide.mantissa == 0) return {};

    const auto exponent = static_cast<int>(std::clamp<int64_t>(wide.exponent, -2000, 2000));
    return checked(std::ldexp(static_cast<double>(wide.mantissa), exponent),
                   1 + (wide.roundings + 511) / 512);
  }

  static Quantity to_quantity(const Number& number) {
    return widen_by_roundings(Interval::of_double(number.value), number.roundings, kBits);
  }

  static void add(Number& sum, const Number& term) {
    sum = {sum.value + term.value, std::max(sum.roundings, term.roundings) + 1};
  }

  Number multiply(const Number& a, const Number& b) const {
    if (a.value == 0 || b.value == 0) return {};
    return checked(a.value * b.value, uint64_t{a.roundings} + b.roundings + 1);
  }

 private:
  static constexpr int kBits = 53;

  Number checked(double value, uint64_t roundings) const {
    if (value < 0x1p-900 || value > 0x1p900 || roundings > most_roundings_) throw PrecisionLost{};
    return {value, static_cast<uint32_t>(roundings)};
  }

  uint32_t most_roundings_;
};

}  // namespace statesum
