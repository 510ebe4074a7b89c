// The integers modulo any number below 2^63.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/invariant.h"
#include "numbers/rational.h"

namespace statesum {

struct Residue {
  uint64_t value;
  uint64_t modulus;

  bool operator==(const Residue&) const = default;
};

// A step needs an inverse that the modulus does not have. The question is then answered exactly.
struct NoInverse {};

class ResidueRing {
 public:
  using Number = uint64_t;

  explicit ResidueRing(uint64_t modulus) : modulus_(modulus) {}

  uint64_t modulus() const { return modulus_; }

  // Both terms are below 2^63, so their sum cannot wrap.
  void add(Number& sum, Number term) const {
    STATESUM_INVARIANT(sum < modulus_ && term < modulus_);
    sum = std::min(sum + term, sum + term - modulus_);
  }
  Number subtract(Number a, Number b) const {
    STATESUM_INVARIANT(a < modulus_ && b < modulus_);
    return std::min(a - b, a - b + modulus_);
  }
  Number multiply(Number a, Number b) const { return static_cast<__uint128_t>(a) * b % modulus_; }

  // A factor that is used many times, prepared for Shoup's multiplication.
  struct Factor {
    uint64_t value;
    uint64_t quotient;  // floor(value * 2^64 / modulus)
  };

  Factor factor(Number value) const {
    STATESUM_INVARIANT(value < modulus_);
    return {value, static_cast<uint64_t>((static_cast<__uint128_t>(value) << 64) / modulus_)};
  }

  // The word need not be reduced. The estimate of the quotient is at most 1 too small, so the remainder is
  // below 2 * modulus.
  Number times(uint64_t word, Factor factor) const {
    const auto quotient = static_cast<uint64_t>(static_cast<__uint128_t>(word) * factor.quotient >> 64);
    const uint64_t remainder = word * factor.value - quotient * modulus_;
    return std::min(remainder, remainder - modulus_);
  }

  std::optional<Number> reciprocal(Number value) const;

  // Both throw NoInverse.
  Number inverse(Number value) const;
  Number reduce(const Rational& value) const;

 private:
  uint64_t modulus_;
};

}  // namespace statesum
