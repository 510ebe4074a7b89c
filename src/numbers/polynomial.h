// What recurrences need of polynomials. Coefficients are listed from the lowest power up.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "numbers/interval.h"

namespace statesum {

using Polynomial = std::vector<Rational>;
using ModularPolynomial = std::vector<uint64_t>;

// The monic polynomial p of least degree for which the sum of p[i] * terms[k + i] is 0 for every k, if there
// is one of degree at most half the number of terms.
std::optional<ModularPolynomial> berlekamp_massey(std::span<const uint64_t> terms, uint64_t prime);

// Each gives the remainder of x^exponent by a monic polynomial, with as many coefficients as that has degree.
ModularPolynomial power_of_x(const ModularPolynomial& monic, const Integer& exponent, uint64_t modulus,
                             Budget& budget);
Polynomial power_of_x(const Polynomial& monic, const Integer& exponent, Budget& budget);
std::vector<Interval> power_of_x_within(const Polynomial& monic, const Integer& exponent, int bits,
                                        Budget& budget);

// The largest absolute value of a complex root, and 0 for a constant.
Interval largest_root(const Polynomial& polynomial, int bits);

}  // namespace statesum
