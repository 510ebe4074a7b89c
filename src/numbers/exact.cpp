#include "numbers/exact.h"

namespace statesum {
namespace {

Integer true_denominator(const ExactArithmetic::Number& value) {
  return value.denominator == 0 ? Integer(1) : value.denominator;
}

}  // namespace

ExactArithmetic::Number ExactArithmetic::from(const Quantity& value) {
  const Rational& exact = value.exact();
  return {exact.get_num(), is_whole(exact) ? Integer() : exact.get_den()};
}

Quantity ExactArithmetic::to_quantity(const Number& value) {
  return ratio(value.numerator, true_denominator(value));
}

void ExactArithmetic::add(Number& sum, const Number& term) {
  if (term.numerator == 0) return;
  if (sum.numerator == 0) {
    sum = term;
    return;
  }
  if (sum.denominator == term.denominator) {
    sum.numerator += term.numerator;
    return;
  }

  // Each side is scaled by what the other's denominator has and its own lacks.
  if (sum.denominator == 0) sum.denominator = 1;
  Integer scale_of_sum = true_denominator(term);
  Integer scale_of_term = gcd(sum.denominator, scale_of_sum);
  mpz_divexact(scale_of_sum.get_mpz_t(), scale_of_sum.get_mpz_t(), scale_of_term.get_mpz_t());
  mpz_divexact(scale_of_term.get_mpz_t(), sum.denominator.get_mpz_t(), scale_of_term.get_mpz_t());
  if (scale_of_sum != 1) {
    sum.numerator *= scale_of_sum;
    sum.denominator *= scale_of_sum;
  }
  mpz_addmul(sum.numerator.get_mpz_t(), term.numerator.get_mpz_t(), scale_of_term.get_mpz_t());
}

ExactArithmetic::Number ExactArithmetic::multiply(const Number& a, const Number& b) {
  if (a.numerator == 0 || b.numerator == 0) return {};
  if (a.denominator == 0) return {a.numerator * b.numerator, b.denominator};
  if (b.denominator == 0) return {a.numerator * b.numerator, a.denominator};
  return {a.numerator * b.numerator, a.denominator * b.denominator};
}

}  // namespace statesum
