// `to += factor * from` on runs of numbers, in vector instructions. The runs must not overlap.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace statesum::table {

// A number of either sign, with a running bound on its error.
//
// The bound is itself rounded, by a few units in its last place at each step. No sum has 2^45 steps, so twice
// the bound is sure to hold. Each inexact number has a bound of at least kTiny, which covers what underflows.
// A number that no run reaches is an exact 0, and one that overflows has a bound that is not finite.
template <class Float>
struct Ball {
  static constexpr Float kUnit = std::numeric_limits<Float>::epsilon() / 2;
  static constexpr Float kTiny = std::numeric_limits<Float>::min() * (1 << 22);

  Float value;
  Float error;

  friend Ball operator+(Ball a, Ball b) {
    const Float sum = a.value + b.value;
    return {sum, a.error + b.error + kUnit * std::abs(sum)};
  }

  friend Ball operator*(Ball a, Ball b) {
    const Float size = std::abs(a.value);
    const Float spread = b.error + kUnit * std::abs(b.value);
    const Float floor = size + a.error < kTiny ? size + a.error : kTiny;
    return {a.value * b.value, a.error * (std::abs(b.value) + b.error) + size * spread + floor};
  }
};

// A factor modulo a number below 2^31, prepared for Shoup's multiplication.
struct NarrowFactor {
  uint32_t value;
  uint32_t quotient;  // floor(value * 2^32 / modulus)
};

// The estimate of the quotient is at most 1 too small.
inline uint32_t times(uint32_t number, NarrowFactor factor, uint32_t modulus) {
  const auto quotient = static_cast<uint32_t>(uint64_t{number} * factor.quotient >> 32);
  const uint32_t remainder = number * factor.value - quotient * modulus;
  return remainder < modulus ? remainder : remainder - modulus;
}

void add_multiples(uint32_t* to, const uint32_t* from, size_t count, NarrowFactor factor, uint32_t modulus);
void add_residues(uint64_t* to, const uint64_t* from, size_t count, uint64_t modulus);
void add_multiples(Ball<double>* to, const Ball<double>* from, size_t count, Ball<double> factor);

}  // namespace statesum::table
