#include "numbers/rational.h"

#include <algorithm>
#include <string>

#include "base/hash.h"

namespace statesum {
namespace {

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

// Takes a leading sign off the text.
int take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative ? -1 : 1;
}

std::optional<Rational> parse_decimal(std::string_view text) {
  int64_t exponent = 0;
  if (const size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view digits = text.substr(mark + 1);
    const int sign = take_sign(digits);
    if (!all_digits(digits) || digits.size() > 8) return std::nullopt;
    exponent = sign * std::stol(std::string(digits));
    text = text.substr(0, mark);
  }

  std::string digits(text);
  if (const size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<int64_t>(digits.size() - point);
  }
  if (!all_digits(digits)) return std::nullopt;

  return times_power_of_ten(Integer(digits, 10), exponent);
}

}  // namespace

Rational ratio(const Integer& numerator, const Integer& denominator) {
  Rational value(numerator, denominator);
  value.canonicalize();
  return value;
}

Integer integer_of_limbs(std::span<const mp_limb_t> limbs) {
  Integer value;
  mpz_import(value.get_mpz_t(), limbs.size(), -1, sizeof(mp_limb_t), 0, 0, limbs.data());
  return value;
}

Integer floor_of(const Rational& value) {
  Integer quotient;
  mpz_fdiv_q(quotient.get_mpz_t(), value.get_num_mpz_t(), value.get_den_mpz_t());
  return quotient;
}

Integer ceil_of(const Rational& value) {
  return -floor_of(-value);
}

Integer round_half_even(const Rational& value) {
  const Rational shifted = value + Rational(1, 2);
  Integer nearest = floor_of(shifted);
  if (is_whole(shifted) && mpz_odd_p(nearest.get_mpz_t()) != 0) --nearest;
  return nearest;
}

Integer power(const Integer& base, uint64_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

Rational power(const Rational& base, uint64_t exponent) {
  return {power(base.get_num(), exponent), power(base.get_den(), exponent)};
}

Rational times_power_of_ten(const Rational& value, int64_t exponent) {
  const Integer scale = power(Integer(10), std::abs(exponent));
  return exponent < 0 ? Rational(value / scale) : Rational(value * scale);
}

Rational common_unit(const Rational& a, const Rational& b) {
  return ratio(gcd(a.get_num(), b.get_num()), lcm(a.get_den(), b.get_den()));
}

uint64_t bit_length(const Integer& value) {
  return value == 0 ? 0 : mpz_sizeinbase(value.get_mpz_t(), 2);
}

uint64_t bit_length(const Rational& value) {
  return std::max(bit_length(value.get_num()), bit_length(value.get_den()));
}

uint64_t hash_of(const Integer& value) {
  uint64_t hash = sgn(value);
  const auto limbs = static_cast<mp_size_t>(mpz_size(value.get_mpz_t()));
  for (mp_size_t i = 0; i < limbs; ++i) hash = mix(hash, mpz_getlimbn(value.get_mpz_t(), i));
  return hash;
}

uint64_t hash_of(const Rational& value) {
  return mix(hash_of(value.get_num()) * 3, hash_of(value.get_den()));
}

std::optional<Rational> parse_rational(std::string_view text) {
  const int sign = take_sign(text);
  const size_t slash = text.find('/');
  const std::optional<Rational> above = parse_decimal(text.substr(0, slash));
  const std::optional<Rational> below =
      slash == std::string_view::npos ? Rational(1) : parse_decimal(text.substr(slash + 1));
  if (!above || !below || *below == 0) return std::nullopt;
  return Rational(sign * *above / *below);
}

}  // namespace statesum
