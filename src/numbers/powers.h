// Powers whose exponents may be huge.
#pragma once

#include "numbers/arithmetic.h"

namespace statesum {

// The base is exact, or bounds in the bounded arithmetic. Throws a Failure if an exact result is too large.
Quantity raised_to(const Quantity& base, const Integer& exponent, const Arithmetic& arithmetic);

// Throws a Failure for an exact answer that would have more bits than an integer may.
void expect_exact_size(double bits);

}  // namespace statesum
