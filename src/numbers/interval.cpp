#include "numbers/interval.h"

#include <algorithm>
#include <limits>

#include "base/hash.h"
#include "numbers/flint.h"

namespace statesum {

struct IntervalEnds {
  static_assert(sizeof(Interval::End) == sizeof(arf_struct));

  static arf_ptr low(Interval& x) { return reinterpret_cast<arf_ptr>(&x.low_); }
  static arf_ptr high(Interval& x) { return reinterpret_cast<arf_ptr>(&x.high_); }
  static arf_srcptr low(const Interval& x) { return reinterpret_cast<arf_srcptr>(&x.low_); }
  static arf_srcptr high(const Interval& x) { return reinterpret_cast<arf_srcptr>(&x.high_); }

  static Interval zero(int bits) {
    Interval x;
    x.bits_ = bits;
    return x;
  }
};

namespace {

using Ends = IntervalEnds;

Interval point(arf_srcptr value, int bits) {
  Interval x = Ends::zero(bits);
  arf_set(Ends::low(x), value);
  arf_set(Ends::high(x), value);
  return x;
}

// For an operation whose extremes lie at the corners, as those of a product and a quotient do.
template <class Operation>
Interval over_corners(const Interval& a, const Interval& b, Operation operation) {
  const int bits = std::max(a.bits(), b.bits());
  std::optional<Interval> result;
  for (arf_srcptr x : {Ends::low(a), Ends::high(a)}) {
    for (arf_srcptr y : {Ends::low(b), Ends::high(b)}) {
      Interval corner = Ends::zero(bits);
      operation(Ends::low(corner), x, y, bits, ARF_RND_FLOOR);
      operation(Ends::high(corner), x, y, bits, ARF_RND_CEIL);
      result = result ? Interval::hull(*result, corner) : corner;
    }
  }
  return *result;
}

void multiply_ends(arf_ptr product, arf_srcptr a, arf_srcptr b, int bits, arf_rnd_t rounding) {
  arf_mul(product, a, b, bits, rounding);
}

Interval apply_increasing(const Interval& x, void (*function)(arb_t, const arb_t, slong)) {
  constexpr int kGuardBits = 16;
  Interval result = Ends::zero(x.bits());
  Owned<arb_struct> ball(arb_init, arb_clear);

  arb_set_arf(ball, Ends::low(x));
  function(ball, ball, x.bits() + kGuardBits);
  arb_get_lbound_arf(Ends::low(result), ball, x.bits());

  arb_set_arf(ball, Ends::high(x));
  function(ball, ball, x.bits() + kGuardBits);
  arb_get_ubound_arf(Ends::high(result), ball, x.bits());

  if (arf_is_finite(Ends::low(result)) == 0 || arf_is_finite(Ends::high(result)) == 0) throw PrecisionLost{};
  return result;
}

}  // namespace

Interval::Interval() : low_(), high_() {
  arf_init(Ends::low(*this));
  arf_init(Ends::high(*this));
}

Interval::Interval(const Rational& value, int bits) : Interval() {
  bits_ = bits;
  FlintInteger numerator(value.get_num());
  FlintInteger denominator(value.get_den());
  arf_fmpz_div_fmpz(Ends::low(*this), numerator, denominator, bits, ARF_RND_FLOOR);
  arf_fmpz_div_fmpz(Ends::high(*this), numerator, denominator, bits, ARF_RND_CEIL);
}

Interval::Interval(const Interval& other) : Interval() {
  bits_ = other.bits_;
  arf_set(Ends::low(*this), Ends::low(other));
  arf_set(Ends::high(*this), Ends::high(other));
}

Interval::Interval(Interval&& other) noexcept : Interval() {
  std::swap(low_, other.low_);
  std::swap(high_, other.high_);
  bits_ = other.bits_;
}

Interval& Interval::operator=(Interval other) noexcept {
  std::swap(low_, other.low_);
  std::swap(high_, other.high_);
  bits_ = other.bits_;
  return *this;
}

Interval::~Interval() {
  arf_clear(Ends::low(*this));
  arf_clear(Ends::high(*this));
}

Interval Interval::of_dyadic(const Dyadic& value, int bits) {
  Interval x = Ends::zero(bits);
  arf_set_fmpz_2exp(Ends::low(x), FlintInteger(value.mantissa), FlintInteger(value.exponent));
  arf_set(Ends::high(x), Ends::low(x));
  return x;
}

Interval Interval::of_word(uint64_t value, int64_t exponent) {
  Interval x = Ends::zero(kDefaultBits);
  arf_set_ui_2exp_si(Ends::low(x), value, exponent);
  arf_set(Ends::high(x), Ends::low(x));
  return x;
}

Interval Interval::of_double(double value, int64_t exponent) {
  Interval x = Ends::zero(kDefaultBits);
  arf_set_d(Ends::low(x), value);
  if (arf_is_finite(Ends::low(x)) == 0) throw PrecisionLost{};
  arf_mul_2exp_si(Ends::low(x), Ends::low(x), exponent);
  arf_set(Ends::high(x), Ends::low(x));
  return x;
}

Interval Interval::hull(const Interval& a, const Interval& b) {
  Interval x = Ends::zero(std::max(a.bits_, b.bits_));
  arf_min(Ends::low(x), Ends::low(a), Ends::low(b));
  arf_max(Ends::high(x), Ends::high(a), Ends::high(b));
  return x;
}

Interval Interval::with_bits(int bits) const {
  Interval x = Ends::zero(bits);
  arf_set_round(Ends::low(x), Ends::low(*this), bits, ARF_RND_FLOOR);
  arf_set_round(Ends::high(x), Ends::high(*this), bits, ARF_RND_CEIL);
  return x;
}

Interval Interval::low() const {
  return point(Ends::low(*this), bits_);
}

Interval Interval::high() const {
  return point(Ends::high(*this), bits_);
}

Dyadic Interval::low_dyadic() const {
  return dyadic(Ends::low(*this));
}

Dyadic Interval::high_dyadic() const {
  return dyadic(Ends::high(*this));
}

double Interval::low_double() const {
  return arf_get_d(Ends::low(*this), ARF_RND_FLOOR);
}

double Interval::high_double() const {
  return arf_get_d(Ends::high(*this), ARF_RND_CEIL);
}

bool Interval::is_point() const {
  return arf_equal(Ends::low(*this), Ends::high(*this)) != 0;
}

bool Interval::is_zero() const {
  return sign() == 0;
}

std::optional<int> Interval::sign() const {
  const int low_sign = arf_sgn(Ends::low(*this));
  if (low_sign != arf_sgn(Ends::high(*this))) return std::nullopt;
  return low_sign;
}

double Interval::relative_width() const {
  if (is_point()) return 0;
  if (!sign()) return std::numeric_limits<double>::infinity();

  Interval width = Ends::zero(bits_);
  arf_ptr ratio = Ends::high(width);
  arf_sub(ratio, Ends::high(*this), Ends::low(*this), bits_, ARF_RND_UP);
  arf_div(ratio, ratio, sign() == 1 ? Ends::low(*this) : Ends::high(*this), bits_, ARF_RND_UP);
  arf_abs(ratio, ratio);
  return width.high_double();
}

uint64_t Interval::hash() const {
  const Dyadic end = low_dyadic();
  return mix(hash_of(end.mantissa) * 3, hash_of(end.exponent));
}

bool Interval::operator==(const Interval& other) const {
  return arf_equal(Ends::low(*this), Ends::low(other)) != 0 &&
         arf_equal(Ends::high(*this), Ends::high(other)) != 0;
}

Interval operator-(const Interval& a) {
  Interval x = Ends::zero(a.bits_);
  arf_neg(Ends::low(x), Ends::high(a));
  arf_neg(Ends::high(x), Ends::low(a));
  return x;
}

Interval operator+(const Interval& a, const Interval& b) {
  Interval x = Ends::zero(std::max(a.bits_, b.bits_));
  arf_add(Ends::low(x), Ends::low(a), Ends::low(b), x.bits_, ARF_RND_FLOOR);
  arf_add(Ends::high(x), Ends::high(a), Ends::high(b), x.bits_, ARF_RND_CEIL);
  return x;
}

Interval operator-(const Interval& a, const Interval& b) {
  return a + -b;
}

Interval operator*(const Interval& a, const Interval& b) {
  if (arf_sgn(Ends::low(a)) < 0 || arf_sgn(Ends::low(b)) < 0) return over_corners(a, b, multiply_ends);

  Interval x = Ends::zero(std::max(a.bits_, b.bits_));
  multiply_ends(Ends::low(x), Ends::low(a), Ends::low(b), x.bits_, ARF_RND_FLOOR);
  multiply_ends(Ends::high(x), Ends::high(a), Ends::high(b), x.bits_, ARF_RND_CEIL);
  return x;
}

Interval operator/(const Interval& a, const Interval& b) {
  if (b.sign().value_or(0) == 0) throw PrecisionLost{};
  if (arf_sgn(Ends::low(a)) < 0 || b.sign() < 0) return over_corners(a, b, arf_div);

  Interval x = Ends::zero(std::max(a.bits_, b.bits_));
  arf_div(Ends::low(x), Ends::low(a), Ends::high(b), x.bits_, ARF_RND_FLOOR);
  arf_div(Ends::high(x), Ends::high(a), Ends::low(b), x.bits_, ARF_RND_CEIL);
  return x;
}

Interval exp(const Interval& x) {
  return apply_increasing(x, arb_exp);
}

Interval log(const Interval& x) {
  return apply_increasing(x, arb_log);
}

Interval evaluate(Elementary function, const Interval& x) {
  constexpr int kGuardBits = 64;
  // In the order of Elementary.
  constexpr auto kFunctions = std::to_array<void (*)(arb_t, const arb_t, slong)>(
      {arb_sin, arb_cos, arb_tan, arb_asin, arb_acos, arb_atan, arb_sinh, arb_cosh, arb_tanh, arb_asinh,
       arb_acosh, arb_atanh, arb_hypgeom_erf, arb_hypgeom_erfc, arb_gamma, arb_lgamma, arb_expm1, arb_log1p});
  Interval result = Ends::zero(x.bits());
  Owned<arb_struct> ball(arb_init, arb_clear);
  arb_set_interval_arf(ball, Ends::low(x), Ends::high(x), x.bits() + kGuardBits);
  kFunctions.at(static_cast<size_t>(function))(ball, ball, x.bits() + kGuardBits);
  arb_get_interval_arf(Ends::low(result), Ends::high(result), ball, x.bits());
  if (arf_is_finite(Ends::low(result)) == 0 || arf_is_finite(Ends::high(result)) == 0) throw PrecisionLost{};
  return result;
}

Interval pi_bounds(int bits) {
  return evaluate(Elementary::acos, Interval(-1, bits));
}

Interval power(const Interval& base, const Integer& exponent) {
  // Each squaring doubles the relative error, which the extra bits make up for.
  const Integer magnitude = abs(exponent);
  const auto length = static_cast<int>(bit_length(magnitude));
  Interval result(1, base.bits_ + length + 2);
  for (int bit = length - 1; bit >= 0; --bit) {
    result = result * result;
    if (mpz_tstbit(magnitude.get_mpz_t(), bit) != 0) result = result * base;
  }
  return (exponent < 0 ? Interval(1) / result : result).with_bits(base.bits_);
}

}  // namespace statesum
