// The arithmetics: what `+` and `*` mean while runs are summed.
#pragma once

#include <concepts>
#include <cstdint>

#include "numbers/exact.h"
#include "numbers/modular.h"
#include "numbers/quantity.h"
#include "numbers/wide_float.h"

namespace statesum {

// Which arithmetic a sum is wanted in.
struct Arithmetic {
  enum class Kind { exact, modular, bounded };

  // Up to here a solver uses machine floats. Bounds that come out too wide are asked for again with more.
  static constexpr int kMachineBits = 64;

  Kind kind = Kind::exact;
  uint64_t modulus = 0;
  int bits = 0;
  double tolerance = 0;  // the relative width that would do; a solver that iterates may stop there

  bool operator==(const Arithmetic&) const = default;

  bool is_exact() const { return kind == Kind::exact; }
  bool is_modular() const { return kind == Kind::modular; }
  bool is_bounded() const { return kind == Kind::bounded; }
  bool is_in_machine_floats() const { return is_bounded() && bits <= kMachineBits; }

  static Arithmetic exact() { return {}; }
  static Arithmetic modular(uint64_t modulus) { return {Kind::modular, modulus}; }
  static Arithmetic bounded(int bits = kMachineBits, double tolerance = 1e-10) {
    return {Kind::bounded, 0, bits, tolerance};
  }
};

// A commutative semiring over the non-negative numbers. A default `Number` is zero.
template <class Context>
concept ArithmeticContext = requires(const Context context, typename Context::Number number, Quantity value) {
  { context.from(value) } -> std::same_as<typename Context::Number>;
  { context.to_quantity(number) } -> std::same_as<Quantity>;
  context.add(number, number);
  { context.multiply(number, number) } -> std::same_as<typename Context::Number>;
};

// Bounds at any precision: the slow twin of WideFloatArithmetic.
class IntervalArithmetic {
 public:
  using Number = Interval;

  explicit IntervalArithmetic(int bits) : bits_(bits) {}

  Number from(const Quantity& value) const { return value.bounds(bits_).with_bits(bits_); }
  static Quantity to_quantity(const Number& value) { return value; }

  static void add(Number& sum, const Number& term) { sum = sum + term; }
  static Number multiply(const Number& a, const Number& b) { return a * b; }

 private:
  int bits_;
};

// Calls `work` with the context for that arithmetic.
template <class Work>
auto with_context(const Arithmetic& arithmetic, Work work) {
  if (arithmetic.is_exact()) return work(ExactArithmetic());
  if (arithmetic.is_modular()) return work(ModularArithmetic(arithmetic.modulus));
  if (arithmetic.is_in_machine_floats()) return work(WideFloatArithmetic());
  return work(IntervalArithmetic(arithmetic.bits));
}

}  // namespace statesum
