// The arithmetics of a table. Unlike those of arithmetic.h they have signs, since a counter may fall.
//
// Each has a Number, whose default is 0, and a Factor, which is a weight prepared for many products.
// Where `kCancels` is set, a difference loses nothing. Where `kWraps` is set, 0 may stand for another number.
#pragma once

#include "numbers/arithmetic.h"
#include "numbers/gmp_word.h"
#include "table/kernels.h"

namespace statesum::table {

template <class Ring>
void add_multiples_singly(const Ring& ring, typename Ring::Number* to, const typename Ring::Number* from,
                          size_t count, const typename Ring::Factor& factor) {
  for (size_t i = 0; i < count; ++i) {
    if (!ring.is_zero(from[i])) ring.add(to[i], ring.times(from[i], factor));
  }
}

// Modulo a number below 2^31.
class NarrowResidues {
 public:
  using Number = uint32_t;
  using Factor = NarrowFactor;
  static constexpr bool kCancels = true;
  static constexpr bool kWraps = true;

  explicit NarrowResidues(uint64_t modulus) : modulus_(modulus) {}

  Number from(const Quantity& value) const { return value.residue(modulus_); }
  Number of_integer(int64_t value) const { return (value % modulus_ + modulus_) % modulus_; }
  Quantity to_quantity(Number value) const { return Residue{value, modulus_}; }
  Factor factor(Number value) const {
    return {value, static_cast<uint32_t>((uint64_t{value} << 32) / modulus_)};
  }

  static bool is_zero(Number value) { return value == 0; }
  void add(Number& sum, Number term) const { sum = std::min(sum + term, sum + term - modulus_); }
  Number negated(Number value) const { return value == 0 ? 0 : modulus_ - value; }
  Number multiply(Number a, Number b) const { return uint64_t{a} * b % modulus_; }
  Number reciprocal(Number value) const { return ResidueRing(modulus_).inverse(value); }
  Number times(Number value, Factor factor) const {
    return factor.value == 1 ? value : table::times(value, factor, modulus_);
  }
  void add_run(Number* to, const Number* from, size_t count, Factor factor) const {
    add_multiples(to, from, count, factor, modulus_);
  }

 private:
  uint32_t modulus_;
};

class WideResidues : public ModularArithmetic {
 public:
  using ModularArithmetic::ModularArithmetic;
  static constexpr bool kCancels = true;
  static constexpr bool kWraps = true;

  Number of_integer(int64_t value) const {
    const Number size = static_cast<uint64_t>(std::abs(value)) % modulus();
    return value < 0 ? negated(size) : size;
  }

  static bool is_zero(Number value) { return value == 0; }
  Number negated(Number value) const { return subtract(0, value); }
  Number reciprocal(Number value) const { return inverse(value); }
  void add_run(Number* to, const Number* from, size_t count, Factor factor) const {
    if (factor.value == 1) return add_residues(to, from, count, modulus());
    for (size_t i = 0; i < count; ++i) add(to[i], times(from[i], factor));
  }
};

// Throws PrecisionLost for what a Float cannot hold.
template <class Float>
class Balls {
 public:
  using Number = Ball<Float>;
  using Factor = Number;
  static constexpr bool kCancels = false;
  static constexpr bool kWraps = false;

  static Number from(const Quantity& value);
  static Number of_integer(int64_t value) {
    const auto near = static_cast<Float>(value);
    return {near, std::abs(value) < int64_t{1} << 53 ? 0 : Number::kUnit * std::abs(near)};
  }
  static Quantity to_quantity(Number value);
  static Factor factor(Number value) { return value; }

  static bool is_zero(Number value) { return value.value == 0 && value.error == 0; }
  static void add(Number& sum, Number term) { sum = sum + term; }
  static Number negated(Number value) { return {-value.value, value.error}; }
  static Number multiply(Number a, Number b) { return a * b; }
  static Number times(Number value, Factor factor) { return value * factor; }

  // It is off by at most e / (|v| * (|v| - e)).
  static Number reciprocal(Number value) {
    constexpr Float kWidest = 0x1p-20;
    const Float size = std::abs(value.value);
    if (!(value.error < kWidest * size)) throw PrecisionLost{};
    return {1 / value.value, (value.error / size * (1 + 4 * kWidest) + Number::kUnit) / size + Number::kTiny};
  }

  void add_run(Number* to, const Number* from, size_t count, Factor factor) const {
    if constexpr (std::is_same_v<Float, double>) {
      add_multiples(to, from, count, factor);
    } else {
      add_multiples_singly(*this, to, from, count, factor);
    }
  }
};

// Whether any run arrives at all, where no weight is negative.
struct Reach {
  using Number = uint8_t;
  using Factor = Number;
  static constexpr bool kCancels = false;
  static constexpr bool kWraps = false;

  static Number from(const Quantity& /*weight*/) { return 1; }
  static Number of_integer(int64_t /*factor*/) { return 1; }
  static Factor factor(Number value) { return value; }

  static bool is_zero(Number value) { return value == 0; }
  static void add(Number& sum, Number term) { sum |= term; }
  static Number negated(Number value) { return value; }
  static Number multiply(Number a, Number b) { return a & b; }
  static Number reciprocal(Number value) { return value; }
  static Number times(Number value, Factor factor) { return value & factor; }
  void add_run(Number* to, const Number* from, size_t count, Factor factor) const {
    add_multiples_singly(*this, to, from, count, factor);
  }
};

// The slow twins of the others, for fractions and for bounds at any precision.
template <ArithmeticContext Context>
class LongNumbers : public Context {
 public:
  using Number = typename Context::Number;
  using Factor = Number;
  static constexpr bool kCancels = std::is_same_v<Context, ExactArithmetic>;
  static constexpr bool kWraps = false;

  explicit LongNumbers(Context context) : Context(context) {}

  Number of_integer(int64_t value) const { return Context::from(Integer(gmp_word(value))); }
  static Factor factor(Number value) { return value; }

  static bool is_zero(const Number& value) {
    if constexpr (kCancels) {
      return value.numerator == 0;
    } else {
      return value.is_zero();
    }
  }
  Number negated(const Number& value) const { return Context::multiply(value, of_integer(-1)); }
  Number reciprocal(const Number& value) const {
    return Context::from(Quantity(1) / Context::to_quantity(value));
  }
  Number times(const Number& value, const Factor& factor) const { return Context::multiply(value, factor); }
  void add_run(Number* to, const Number* from, size_t count, const Factor& factor) const {
    if constexpr (kCancels) {
      Number term;
      for (size_t i = 0; i < count; ++i) {
        if (is_zero(from[i])) continue;
        Context::multiply_into(term, from[i], factor);
        Context::add(to[i], term);
      }
    } else {
      add_multiples_singly(*this, to, from, count, factor);
    }
  }
};

}  // namespace statesum::table
