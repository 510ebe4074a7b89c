// A number in any arithmetic. Solvers take and return these, and use a context's own type in their loops.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "numbers/interval.h"
#include "numbers/rational.h"
#include "numbers/residue.h"

namespace statesum {

// An exact operand takes on the kind of the other. Residues and bounds do not mix.
class Quantity {
 public:
  Quantity() = default;  // exactly 0
  Quantity(int value) : value_(Rational(value)) {}
  Quantity(const Integer& value) : value_(Rational(value)) {}
  Quantity(Rational value) : value_(std::move(value)) {}
  Quantity(Residue value) : value_(value) {}
  Quantity(Interval value) : value_(std::move(value)) {}

  // GMP does not promise that moving a fraction cannot throw, and a growing vector would therefore copy them.
  Quantity(Quantity&&) noexcept = default;
  Quantity(const Quantity&) = default;
  Quantity& operator=(Quantity&&) noexcept = default;
  Quantity& operator=(const Quantity&) = default;
  ~Quantity() = default;

  // The sum of a series that diverges. Times an exact 0 it is 0, as a sum over no runs is.
  static Quantity infinity(int sign = 1);

  bool is_exact() const { return std::holds_alternative<Rational>(value_); }
  bool is_residue() const { return std::holds_alternative<Residue>(value_); }
  bool is_bounds() const { return std::holds_alternative<Interval>(value_); }
  bool is_infinite() const { return std::holds_alternative<Infinity>(value_); }

  const Rational& exact() const { return std::get<Rational>(value_); }

  const Residue& as_residue() const { return std::get<Residue>(value_); }

  // Of an exact number or a residue. Throws NoInverse.
  uint64_t residue(uint64_t modulus) const;
  Quantity modulo(uint64_t modulus) const { return Residue{residue(modulus), modulus}; }

  // Of an exact number, rounded to `bits`, or of bounds.
  Interval bounds(int bits = Interval::kDefaultBits) const;

  // Nothing where it is not proved: a residue never proves one.
  std::optional<int> sign() const;
  bool is_zero() const { return sign() == 0; }
  bool is_one() const { return is_exact() && exact() == 1; }

  uint64_t hash() const;
  bool operator==(const Quantity&) const = default;  // the same kind and contents

  // Infinity less infinity, or over infinity, is a Failure. A quotient may throw NoInverse or PrecisionLost.
  friend Quantity operator-(const Quantity& a);
  friend Quantity operator+(const Quantity& a, const Quantity& b);
  friend Quantity operator-(const Quantity& a, const Quantity& b) { return a + -b; }
  friend Quantity operator*(const Quantity& a, const Quantity& b);
  friend Quantity operator/(const Quantity& a, const Quantity& b);

  Quantity& operator+=(const Quantity& other) { return *this = *this + other; }
  Quantity& operator*=(const Quantity& other) { return *this = *this * other; }

 private:
  struct Infinity {
    int sign;

    bool operator==(const Infinity&) const = default;
  };

  template <class OnNumbers, class OnResidues>
  static Quantity combine(const Quantity& a, const Quantity& b, OnNumbers on_numbers, OnResidues on_residues);

  std::variant<Rational, Residue, Interval, Infinity> value_;
};

struct QuantityHash {
  size_t operator()(const Quantity& quantity) const { return quantity.hash(); }
};

}  // namespace statesum
