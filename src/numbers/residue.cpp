#include "numbers/residue.h"

#include "numbers/flint.h"

namespace statesum {

std::optional<uint64_t> ResidueRing::reciprocal(uint64_t value) const {
  ulong result = 0;
  if (value == 0 || n_gcdinv(&result, value, modulus_) != 1) return std::nullopt;
  return result;
}

uint64_t ResidueRing::inverse(uint64_t value) const {
  if (const std::optional<uint64_t> result = reciprocal(value)) return *result;
  throw NoInverse{};
}

uint64_t ResidueRing::reduce(const Rational& value) const {
  const uint64_t numerator = mpz_fdiv_ui(value.get_num_mpz_t(), modulus_);
  if (is_whole(value)) return numerator;
  return multiply(numerator, inverse(mpz_fdiv_ui(value.get_den_mpz_t(), modulus_)));
}

}  // namespace statesum
