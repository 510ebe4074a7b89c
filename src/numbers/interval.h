// Guaranteed bounds on a real number, at any precision and with an exponent of any size.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "numbers/rational.h"

namespace statesum {

enum class Rounding { down, nearest, up };

// Every operation rounds outwards, to the larger precision of its operands. Both ends are always finite.
class Interval {
 public:
  static constexpr int kDefaultBits = 128;

  Interval();  // exactly 0
  explicit Interval(const Rational& value, int bits = kDefaultBits);
  Interval(const Interval& other);
  Interval(Interval&& other) noexcept;
  Interval& operator=(Interval other) noexcept;
  ~Interval();

  static Interval of_dyadic(const Dyadic& value, int bits = kDefaultBits);
  static Interval of_word(uint64_t value, int64_t exponent);      // value * 2^exponent
  static Interval of_double(double value, int64_t exponent = 0);  // value * 2^exponent

  // The smallest interval that holds both.
  static Interval hull(const Interval& a, const Interval& b);

  int bits() const { return bits_; }
  Interval with_bits(int bits) const;

  // Each end as an interval of its own.
  Interval low() const;
  Interval high() const;

  Dyadic low_dyadic() const;
  Dyadic high_dyadic() const;

  // Rounded outwards, so they may be infinite.
  double low_double() const;
  double high_double() const;

  bool is_point() const;
  bool is_zero() const;

  // The sign that all of the interval has, if it has one.
  std::optional<int> sign() const;

  // An upper bound on (high - low) / min |x|: infinite if the interval holds 0 and something else.
  double relative_width() const;

  uint64_t hash() const;
  bool operator==(const Interval& other) const;  // the same ends

  friend Interval operator-(const Interval& a);
  friend Interval operator+(const Interval& a, const Interval& b);
  friend Interval operator-(const Interval& a, const Interval& b);
  friend Interval operator*(const Interval& a, const Interval& b);
  friend Interval operator/(const Interval& a, const Interval& b);  // throws PrecisionLost if b holds 0

  friend Interval exp(const Interval& x);
  friend Interval log(const Interval& x);  // x must be positive
  friend Interval power(const Interval& base, const Integer& exponent);

 private:
  friend struct IntervalEnds;

  // Room for one of Arb's floats, whose header stays out of this one.
  using End = std::array<uint64_t, 4>;

  End low_;
  End high_;
  int bits_ = 2;
};

enum class Elementary : uint8_t {
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  erf,
  erfc,
  gamma,
  log_gamma,
  expm1,
  log1p
};

// Throws PrecisionLost unless the function is finite on all of the interval.
Interval evaluate(Elementary function, const Interval& x);
Interval pi_bounds(int bits);

// The working precision cannot settle a step. The question is then asked again with more.
struct PrecisionLost {};

}  // namespace statesum
