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
  // The scales keep their memory from call to call, which would otherwise be most of the cost.
  thread_local Integer common;
  thread_local Integer scale_of_sum;
  thread_local Integer scale_of_term;
  if (sum.denominator == 0) sum.denominator = 1;
  scale_of_sum = term.denominator;
  if (scale_of_sum == 0) scale_of_sum = 1;
  mpz_gcd(common.get_mpz_t(), sum.denominator.get_mpz_t(), scale_of_sum.get_mpz_t());
  if (common == scale_of_sum) {
    scale_of_sum = 1;
  } else {
    mpz_divexact(scale_of_sum.get_mpz_t(), scale_of_sum.get_mpz_t(), common.get_mpz_t());
  }
  if (common == sum.denominator) {
    scale_of_term = 1;
  } else {
    mpz_divexact(scale_of_term.get_mpz_t(), sum.denominator.get_mpz_t(), common.get_mpz_t());
  }

  if (scale_of_sum != 1) {
    sum.numerator *= scale_of_sum;
    sum.denominator *= scale_of_sum;
  }
  mpz_addmul(sum.numerator.get_mpz_t(), term.numerator.get_mpz_t(), scale_of_term.get_mpz_t());
}

void ExactArithmetic::multiply_into(Number& product, const Number& a, const Number& b) {
  product.numerator = a.numerator * b.numerator;
  if (a.denominator == 0 || b.denominator == 0) {
    product.denominator = a.denominator + b.denominator;
  } else {
    product.denominator = a.denominator * b.denominator;
  }
}

ExactArithmetic::Number ExactArithmetic::multiply(const Number& a, const Number& b) {
  Number product;
  if (a.numerator != 0 && b.numerator != 0) multiply_into(product, a, b);
  return product;
}

}  // namespace statesum
