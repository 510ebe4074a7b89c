#include "numbers/quantity.h"

#include <algorithm>

#include <functional>
#include "base/failure.h"

namespace statesum {

Quantity Quantity::infinity(int sign) {
  Quantity quantity;
  quantity.value_ = Infinity{sign};
  return quantity;
}

uint64_t Quantity::residue(uint64_t modulus) const {
  if (is_residue()) return std::get<Residue>(value_).value;
  return ResidueRing(modulus).reduce(exact());
}

Interval Quantity::bounds(int bits) const {
  return is_bounds() ? std::get<Interval>(value_) : Interval(exact(), bits);
}

std::optional<int> Quantity::sign() const {
  if (is_exact()) return sgn(exact());
  if (is_bounds()) return std::get<Interval>(value_).sign();
  if (is_infinite()) return std::get<Infinity>(value_).sign;
  return std::nullopt;
}

uint64_t Quantity::hash() const {
  if (is_exact()) return hash_of(exact());
  if (is_bounds()) return std::get<Interval>(value_).hash();
  return is_residue() ? std::get<Residue>(value_).value : 0;
}

template <class OnNumbers, class OnResidues>
Quantity Quantity::combine(const Quantity& a, const Quantity& b, OnNumbers on_numbers,
                           OnResidues on_residues) {
  if (a.is_exact() && b.is_exact()) return Rational(on_numbers(a.exact(), b.exact()));

  if (a.is_residue() || b.is_residue()) {
    const uint64_t modulus = std::get<Residue>((a.is_residue() ? a : b).value_).modulus;
    return Residue{on_residues(ResidueRing(modulus), a.residue(modulus), b.residue(modulus)), modulus};
  }

  const int bits =
      std::max(std::get<Interval>((a.is_bounds() ? a : b).value_).bits(), Interval::kDefaultBits);
  return on_numbers(a.bounds(bits), b.bounds(bits));
}

Quantity operator-(const Quantity& a) {
  return a * -1;
}

Quantity operator+(const Quantity& a, const Quantity& b) {
  if (a.is_infinite() && b.is_infinite() && a.sign() != b.sign()) {
    throw fault("the answer is a difference of two sums that both diverge");
  }
  if (a.is_infinite() || b.is_infinite()) return a.is_infinite() ? a : b;

  return Quantity::combine(a, b, std::plus(), [](const ResidueRing& ring, uint64_t x, uint64_t y) {
    ring.add(x, y);
    return x;
  });
}

Quantity operator*(const Quantity& a, const Quantity& b) {
  if (a.is_zero() || b.is_zero()) return 0;

  if (a.is_infinite() || b.is_infinite()) {
    if (a.is_residue() || b.is_residue()) throw NoInverse{};
    if (!a.sign() || !b.sign()) throw PrecisionLost{};
    return Quantity::infinity(*a.sign() * *b.sign());
  }

  return Quantity::combine(a, b, std::multiplies(), std::mem_fn(&ResidueRing::multiply));
}

Quantity operator/(const Quantity& a, const Quantity& b) {
  if (b.is_infinite()) throw fault("the answer is a ratio whose sum of weights diverges");
  if (b.is_zero()) throw fault("the answer is a ratio whose sum of weights is zero");
  if (a.is_infinite()) return a * b;

  return Quantity::combine(a, b, std::divides(), [](const ResidueRing& ring, uint64_t x, uint64_t y) {
    return ring.multiply(x, ring.inverse(y));
  });
}

}  // namespace statesum
