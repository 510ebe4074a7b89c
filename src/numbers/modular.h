// Arithmetic modulo any number below 2^63, and the way back from several primes to exact numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "numbers/quantity.h"

namespace statesum {

class ModularArithmetic : public ResidueRing {
 public:
  explicit ModularArithmetic(uint64_t modulus) : ResidueRing(modulus) {}

  Number from(const Quantity& value) const { return value.residue(modulus()); }
  Quantity to_quantity(Number value) const { return Residue{value, modulus()}; }
};

bool is_prime(uint64_t number);

// The largest prime below `limit`, which must be above 2.
uint64_t prime_below(uint64_t limit);

// The number below the product of the moduli that has all these residues. The moduli must be distinct primes.
Integer combine_residues(std::span<const Residue> residues);

// The fraction with this residue whose parts are both at most sqrt(modulus / 2), if there is one.
std::optional<Rational> reconstruct_rational(const Integer& residue, const Integer& modulus);

}  // namespace statesum
