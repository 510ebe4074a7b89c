#include "numbers/polynomial.h"

#include <cmath>

#include "numbers/flint.h"
#include "numbers/powers.h"

namespace statesum {
namespace {

Owned<nmod_poly_struct> modular_polynomial(uint64_t modulus) {
  return {nmod_poly_init, nmod_poly_clear, modulus};
}
Owned<fmpq_poly_struct> rational_polynomial() {
  return {fmpq_poly_init, fmpq_poly_clear};
}
Owned<fmpz_poly_struct> integer_polynomial() {
  return {fmpz_poly_init, fmpz_poly_clear};
}
Owned<arb_poly_struct> real_polynomial() {
  return {arb_poly_init, arb_poly_clear};
}

void assign(fmpq_poly_struct* target, const Polynomial& polynomial) {
  Integer denominator = 1;
  for (const Rational& coefficient : polynomial) denominator = lcm(denominator, coefficient.get_den());
  for (slong index = 0; index < std::ssize(polynomial); ++index) {
    fmpq_poly_set_coeff_fmpz(target, index,
                             FlintInteger(Rational(polynomial[index] * denominator).get_num()));
  }
  fmpq_poly_scalar_div_fmpz(target, target, FlintInteger(denominator));
}

ModularPolynomial coefficients(const nmod_poly_struct* polynomial, size_t count) {
  ModularPolynomial result(count);
  for (size_t index = 0; index < count; ++index) result[index] = nmod_poly_get_coeff_ui(polynomial, index);
  return result;
}

Interval as_interval(const arb_struct* ball, int bits) {
  if (arb_is_finite(ball) == 0) throw PrecisionLost{};
  Owned<arf_struct> end(arf_init, arf_clear);

  arb_get_lbound_arf(end, ball, bits);
  const Interval low = Interval::of_dyadic(dyadic(end), bits);
  arb_get_ubound_arf(end, ball, bits);
  return Interval::hull(low, Interval::of_dyadic(dyadic(end), bits));
}

// Calls `step(times_x, bits_left)` for each bit from the top: it squares, and multiplies by x or not.
template <class Step>
void for_each_bit(const Integer& exponent, Budget& budget, Step step) {
  for (uint64_t bit = bit_length(exponent); bit-- > 0;) {
    budget.poll();
    step(mpz_tstbit(exponent.get_mpz_t(), bit), bit);
  }
}

}  // namespace

std::optional<ModularPolynomial> berlekamp_massey(std::span<const uint64_t> terms, uint64_t prime) {
  Owned<nmod_berlekamp_massey_struct> solver(nmod_berlekamp_massey_init, nmod_berlekamp_massey_clear, prime);
  for (const uint64_t term : terms) nmod_berlekamp_massey_add_point(solver, term);
  nmod_berlekamp_massey_reduce(solver);

  const nmod_poly_struct* found = nmod_berlekamp_massey_V_poly(solver);
  if (nmod_poly_degree(nmod_berlekamp_massey_R_poly(solver)) >= nmod_poly_degree(found)) return std::nullopt;

  auto monic = modular_polynomial(prime);
  nmod_poly_make_monic(monic, found);
  return coefficients(monic, nmod_poly_length(monic));
}

// Dividing by a monic polynomial needs no inverse, so the modulus may be any number.
ModularPolynomial power_of_x(const ModularPolynomial& monic, const Integer& exponent, uint64_t modulus,
                             Budget& budget) {
  auto divisor = modular_polynomial(modulus);
  for (size_t index = 0; index < monic.size(); ++index) nmod_poly_set_coeff_ui(divisor, index, monic[index]);

  auto power = modular_polynomial(modulus);
  auto square = modular_polynomial(modulus);
  nmod_poly_one(power);
  for_each_bit(exponent, budget, [&](int times_x, uint64_t /*bits_left*/) {
    nmod_poly_mul(square, power, power);
    if (nmod_poly_is_zero(square) == 0) nmod_poly_shift_left(square, square, times_x);
    nmod_poly_rem(power, square, divisor);
  });
  return coefficients(power, monic.size() - 1);
}

Polynomial power_of_x(const Polynomial& monic, const Integer& exponent, Budget& budget) {
  // Coefficients this long grow exponentially, so they double with each bit that is left.
  constexpr double kBitsOfSureGrowth = 1e5;
  constexpr double kCopiesInProduct = 20;

  auto divisor = rational_polynomial();
  auto power = rational_polynomial();
  auto square = rational_polynomial();
  assign(divisor, monic);
  fmpq_poly_one(power);

  double last_bits = 0;
  for_each_bit(exponent, budget, [&](int times_x, uint64_t bits_left) {
    fmpq_poly_mul(square, power, power);
    fmpq_poly_shift_left(square, square, times_x);
    fmpq_poly_rem(power, square, divisor);

    const fmpq_poly_struct* now = power;
    const double bits =
        std::max<double>(std::abs(_fmpz_vec_max_bits(now->coeffs, now->length)), fmpz_bits(now->den));
    if (bits > kBitsOfSureGrowth && bits > 1.8 * last_bits) {
      const double final_bits = std::ldexp(bits, static_cast<int>(std::min<uint64_t>(bits_left, 900)));
      expect_exact_size(final_bits);
      if (bits_left > 0) budget.reserve(final_bits / 8 * monic.size() * kCopiesInProduct, "the exact answer");
    }
    last_bits = bits;
  });

  Polynomial result(monic.size() - 1);
  Owned<fmpq> coefficient(fmpq_init, fmpq_clear);
  for (size_t index = 0; index < result.size(); ++index) {
    fmpq_poly_get_coeff_fmpq(coefficient, power, index);
    fmpq_get_mpq(result[index].get_mpq_t(), coefficient);
  }
  return result;
}

std::vector<Interval> power_of_x_within(const Polynomial& monic, const Integer& exponent, int bits,
                                        Budget& budget) {
  auto exact = rational_polynomial();
  auto divisor = real_polynomial();
  assign(exact, monic);
  arb_poly_set_fmpq_poly(divisor, exact, bits);

  auto power = real_polynomial();
  auto square = real_polynomial();
  auto quotient = real_polynomial();
  arb_poly_one(power);
  for_each_bit(exponent, budget, [&](int times_x, uint64_t /*bits_left*/) {
    arb_poly_mul(square, power, power, bits);
    arb_poly_shift_left(square, square, times_x);
    if (arb_poly_divrem(quotient, power, square, divisor, bits) == 0) throw PrecisionLost{};
  });

  std::vector<Interval> result;
  Owned<arb_struct> coefficient(arb_init, arb_clear);
  for (size_t index = 0; index + 1 < monic.size(); ++index) {
    arb_poly_get_coeff_arb(coefficient, power, index);
    result.push_back(as_interval(coefficient, bits));
  }
  return result;
}

Interval largest_root(const Polynomial& polynomial, int bits) {
  auto rational = rational_polynomial();
  auto whole = integer_polynomial();
  assign(rational, polynomial);
  fmpq_poly_get_numerator(whole, rational);

  // Isolating the roots needs each to be simple.
  auto repeated = integer_polynomial();
  auto simple = integer_polynomial();
  fmpz_poly_derivative(repeated, whole);
  fmpz_poly_gcd(repeated, whole, repeated);
  fmpz_poly_div(simple, whole, repeated);

  const slong degree = fmpz_poly_degree(simple);
  if (degree < 1) return {};

  Owned<arb_struct> largest(arb_init, arb_clear);
  Owned<arb_struct> size(arb_init, arb_clear);
  acb_ptr roots = _acb_vec_init(degree);
  arb_fmpz_poly_complex_roots(roots, simple, 0, bits);
  for (slong index = 0; index < degree; ++index) {
    acb_abs(size, roots + index, bits);
    arb_max(largest, largest, size, bits);
  }
  _acb_vec_clear(roots, degree);
  return as_interval(largest, bits);
}

}  // namespace statesum
