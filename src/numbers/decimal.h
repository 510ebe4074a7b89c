// Decimal notation as Python writes floats ("0.125", "4.39e-622"), at any size.
#pragma once

#include <string>

#include "numbers/interval.h"
#include "numbers/rational.h"

namespace statesum {

// At most `digits` significant digits, without trailing zeros.
std::string to_decimal(const Rational& value, int digits, Rounding rounding = Rounding::nearest);
std::string to_decimal(const Dyadic& value, int digits, Rounding rounding = Rounding::nearest);

// The low end, the middle or the high end.
std::string to_decimal(const Interval& bounds, int digits, Rounding rounding);

// The most memory that all the digits take while they are written.
double bytes_to_write(const Rational& value);

// Throws PrecisionLost if the fraction would have millions of digits.
Rational to_rational(const Dyadic& value);

}  // namespace statesum
