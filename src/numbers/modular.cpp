#include "numbers/modular.h"

#include "numbers/flint.h"
#include "numbers/gmp_word.h"

namespace statesum {

bool is_prime(uint64_t number) {
  return n_is_prime(number) != 0;
}

uint64_t prime_below(uint64_t limit) {
  uint64_t candidate = limit - 1;
  while (n_is_prime(candidate) == 0) --candidate;
  return candidate;
}

Integer combine_residues(std::span<const Residue> residues) {
  Integer value = 0;
  Integer product = 1;
  for (const Residue& residue : residues) {
    const ModularArithmetic ring(residue.modulus);
    const uint64_t missing = ring.subtract(residue.value, mpz_fdiv_ui(value.get_mpz_t(), residue.modulus));
    value += product * gmp_word(ring.multiply(
                           missing, ring.inverse(mpz_fdiv_ui(product.get_mpz_t(), residue.modulus))));
    product *= gmp_word(residue.modulus);
  }
  return value;
}

std::optional<Rational> reconstruct_rational(const Integer& residue, const Integer& modulus) {
  if (modulus <= 2) return std::nullopt;

  Integer reduced;
  mpz_mod(reduced.get_mpz_t(), residue.get_mpz_t(), modulus.get_mpz_t());
  FlintInteger numerator;
  FlintInteger denominator;
  if (_fmpq_reconstruct_fmpz(numerator, denominator, FlintInteger(reduced), FlintInteger(modulus)) == 0) {
    return std::nullopt;
  }
  return Rational(numerator.value(), denominator.value());
}

}  // namespace statesum
