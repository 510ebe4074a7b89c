#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/invariant.h"
#include "numbers/quantity.h"

namespace statesum {

// Non-negative floats with a 64-bit mantissa and a 64-bit exponent, which count their own roundings.
//
// Every operation cuts its result off, and loses less than a factor 1 + 2^-63. So the true value of a number
// lies between `mantissa * 2^exponent` and that times (1 + 2^-63)^roundings. Nothing is subtracted, so a sum
// has the roundings of its worse term and a product those of both factors, each plus its own.
class WideFloatArithmetic {
 public:
  struct Number {
    uint64_t mantissa = 0;  // 0, or with its top bit set
    int64_t exponent = 0;
    uint64_t roundings = 0;
  };

  // Throws PrecisionLost for bounds that are not clear of zero.
  static Number from(const Quantity& value);
  static Quantity to_quantity(const Number& value);

  static void add(Number& sum, Number term) {
    if (term.mantissa == 0) return;
    if (sum.mantissa == 0) {
      sum = term;
      return;
    }
    STATESUM_INVARIANT(sum.mantissa >= kTopBit && term.mantissa >= kTopBit);

    // Which term is the larger, and whether there is a carry, cannot be predicted, so neither is a branch.
    const int64_t gap = sum.exponent - term.exponent;
    const uint64_t swapped = (sum.mantissa ^ term.mantissa) & static_cast<uint64_t>(gap >> 63);
    const uint64_t larger = sum.mantissa ^ swapped;
    const uint64_t smaller = term.mantissa ^ swapped;
    const uint64_t shift = std::abs(gap);
    const uint64_t aligned = shift < 64 ? smaller >> shift : 0;

    const uint64_t total = larger + aligned;
    const uint64_t carry = total < larger ? 1 : 0;
    const uint64_t lost = (aligned << (shift & 63) ^ smaller) | (total & carry);
    sum = {total >> carry | kTopBit, std::max(sum.exponent, term.exponent) + static_cast<int64_t>(carry),
           std::max(sum.roundings, term.roundings) + (lost != 0 ? 1 : 0)};
  }

  static Number multiply(const Number& a, const Number& b) {
    if (a.mantissa == 0 || b.mantissa == 0) return {};
    STATESUM_INVARIANT(a.mantissa >= kTopBit && b.mantissa >= kTopBit);

    __uint128_t product = static_cast<__uint128_t>(a.mantissa) * b.mantissa;
    const int shift = product >> 127 == 0 ? 1 : 0;
    product <<= shift;
    const bool inexact = static_cast<uint64_t>(product) != 0;
    const Number result = {static_cast<uint64_t>(product >> 64), a.exponent + b.exponent + 64 - shift,
                           a.roundings + b.roundings + static_cast<uint64_t>(inexact)};
    if (std::abs(result.exponent) > kLimit || result.roundings > uint64_t{kLimit}) throw PrecisionLost{};
    return result;
  }

  // Gives nothing for 0, or for a number that has been rounded thousands of times.
  static std::optional<Number> reciprocal(const Number& value);

 private:
  static constexpr uint64_t kTopBit = uint64_t{1} << 63;

  // Exponents and roundings stay within this, so that adding two of them cannot overflow.
  static constexpr int64_t kLimit = int64_t{1} << 60;
};

// Bounds on a true value of which `computed` is within `roundings` factors of 1 + 2^-bits, either way.
// A double that is rounded to nearest has 53 bits.
Interval widen_by_roundings(const Interval& computed, double roundings, int bits);

}  // namespace statesum
