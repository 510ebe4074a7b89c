// Arithmetic modulo any number below 2^63, and the way back from several primes to exact numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "numbers/quantity.h"

namespace statesum {

class ModularArithmetic {
 public:
  using Number = uint64_t;

  explicit ModularArithmetic(uint64_t modulus) : modulus_(modulus) {}

  uint64_t modulus() const { return modulus_; }

  Number from(const Quantity& value) const { return value.residue(modulus_); }
  Quantity to_quantity(Number value) const { return Residue{value, modulus_}; }

  // Both terms are below 2^63, so their sum cannot wrap.
  void add(Number& sum, Number term) const { sum = std::min(sum + term, sum + term - modulus_); }
  Number subtract(Number a, Number b) const { return std::min(a - b, a - b + modulus_); }
  Number multiply(Number a, Number b) const { return static_cast<__uint128_t>(a) * b % modulus_; }

  // A factor that is used many times, prepared for Shoup's multiplication.
  struct Factor {
    uint64_t value;
    uint64_t quotient;  // floor(value * 2^64 / modulus)
  };

  Factor factor(Number value) const {
    return {value, static_cast<uint64_t>((static_cast<__uint128_t>(value) << 64) / modulus_)};
  }

  // The word need not be reduced. The estimate of the quotient is at most 1 too small, so the remainder is
  // below 2 * modulus.
  Number times(uint64_t word, Factor factor) const {
    const auto quotient = static_cast<uint64_t>(static_cast<__uint128_t>(word) * factor.quotient >> 64);
    const uint64_t remainder = word * factor.value - quotient * modulus_;
    return std::min(remainder, remainder - modulus_);
  }

  Number power(Number base, uint64_t exponent) const;

  std::optional<Number> reciprocal(Number value) const;

  // Both throw NoInverse.
  Number inverse(Number value) const;
  Number reduce(const Rational& value) const;

 private:
  uint64_t modulus_;
};

bool is_prime(uint64_t number);

// The largest prime below `limit`, which must be above 2.
uint64_t prime_below(uint64_t limit);

// The number below the product of the moduli that has all these residues. The moduli must be distinct primes.
Integer combine_residues(std::span<const Residue> residues);

// The fraction with this residue whose parts are both at most sqrt(modulus / 2), if there is one.
std::optional<Rational> reconstruct_rational(const Integer& residue, const Integer& modulus);

}  // namespace statesum
