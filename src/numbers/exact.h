#pragma once

#include "numbers/quantity.h"

namespace statesum {

// Fractions that are not brought to lowest terms until the end. Reducing costs a quadratic gcd at every
// step. Here only denominators meet in a gcd, and since they differ by small factors it takes linear time.
class ExactArithmetic {
 public:
  struct Number {
    Integer numerator;
    Integer denominator;  // 0 stands for 1, so that whole numbers and zeros allocate nothing for it
  };

  static Number from(const Quantity& value);
  static Quantity to_quantity(const Number& value);

  static void add(Number& sum, const Number& term);
  static Number multiply(const Number& a, const Number& b);

  // The same in memory that is used again. The product is neither of the others.
  static void multiply_into(Number& product, const Number& a, const Number& b);
};

}  // namespace statesum
