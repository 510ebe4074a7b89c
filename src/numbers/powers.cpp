#include "numbers/powers.h"

#include <fmt/format.h>

#include "base/failure.h"
#include "numbers/gmp_word.h"

namespace statesum {

void expect_exact_size(double bits) {
  constexpr double kDigitsPerBit = 0.30103;
  if (bits <= 0x1p30) return;
  throw too_large(fmt::format("the exact answer would have about {:.2g} digits", bits * kDigitsPerBit))
      .help("ask for it with --mod M, or for bounds with --float");
}

Quantity raised_to(const Quantity& base, const Integer& exponent, const Arithmetic& arithmetic) {
  if (exponent == 0 || base.is_one()) return 1;
  if (base.is_zero()) return 0;

  if (arithmetic.is_modular()) {
    const Integer residue = gmp_word(base.residue(arithmetic.modulus));
    Integer result;
    mpz_powm(result.get_mpz_t(), residue.get_mpz_t(), exponent.get_mpz_t(),
             Integer(gmp_word(arithmetic.modulus)).get_mpz_t());
    return Residue{result.get_ui(), arithmetic.modulus};
  }
  if (arithmetic.is_bounded()) {
    const int spare_bits = Arithmetic::kMachineBits + static_cast<int>(bit_length(exponent));
    return power(base.bounds(arithmetic.bits + spare_bits), exponent);
  }

  expect_exact_size(exponent.get_d() * static_cast<double>(bit_length(base.exact()) - 1));
  return power(base.exact(), exponent.get_ui());
}

}  // namespace statesum
