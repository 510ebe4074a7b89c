// Exact numbers of any size.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace statesum {

using Integer = mpz_class;
using Rational = mpq_class;  // always in lowest terms: build one with `ratio`

// mantissa * 2^exponent
struct Dyadic {
  Integer mantissa;
  Integer exponent;
};

// The denominator must not be 0.
Rational ratio(const Integer& numerator, const Integer& denominator);

// The lowest limb comes first.
Integer integer_of_limbs(std::span<const mp_limb_t> limbs);

Integer floor_of(const Rational& value);
Integer ceil_of(const Rational& value);
Integer round_half_even(const Rational& value);

Integer power(const Integer& base, uint64_t exponent);
Rational power(const Rational& base, uint64_t exponent);
Rational times_power_of_ten(const Rational& value, int64_t exponent);

inline bool is_whole(const Rational& value) {
  return value.get_den() == 1;
}

// The largest number of which both are whole multiples.
Rational common_unit(const Rational& a, const Rational& b);

// The bits of the magnitude; 0 for 0.
uint64_t bit_length(const Integer& value);
uint64_t bit_length(const Rational& value);  // of the longer of numerator and denominator

uint64_t hash_of(const Integer& value);
uint64_t hash_of(const Rational& value);

// Reads "-12", "0.25", "1e-9" or "3/4". Gives nothing for other text, or an exponent of more than 8 digits.
std::optional<Rational> parse_rational(std::string_view text);

}  // namespace statesum
