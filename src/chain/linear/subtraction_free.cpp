// By the matrix-tree theorem, each entry of the inverse of M is a ratio of two sums of products, and a
// product has at most one factor from each row: a weight or the slack. So if the numbers of one row are each
// off by a factor of at most f, every entry of x is off by at most f^2 (O'Cinneide's argument).
//
// Taking a pivot out exactly leaves a smaller system of the same form with the same solution. Taking it out
// in floats leaves that system with some of its rows slightly off. So the error of x is bounded by a count of
// the rows that each step touches, and neither the condition nor the depth of the elimination enters.
#include "chain/linear/subtraction_free.h"

#include "chain/linear/elimination.h"

namespace statesum::chain {
namespace {

// How many factors of one rounding an entry of x can be off by.
double count_roundings(const LinearSystem& system, const FrontTree& tree) {
  // Parallel edges are added up, and b is rounded once.
  double roundings = 2.0 * static_cast<double>(system.graph.edge_count()) + 1;

  for (const FrontTree::Front& front : tree.fronts()) {
    for (uint32_t pivot = 0; pivot < front.pivots; ++pivot) {
      const uint32_t later = front.size - pivot - 1;
      const double reciprocal = std::bit_width(later) + 1;  // a sum by halves, and a division
      roundings += 2.0 * later * (reciprocal + 3);          // each later row: two products and a sum
      roundings += 2 * reciprocal + later + 5;              // the two substitutions
    }
    roundings += 2.0 * (front.size - front.pivots);  // its remainder is added into another front
  }
  return roundings;
}

// By how much, relatively, a true weight or slack can exceed the float that stands for it.
template <class Field>
Interval largest_shortfall(const Field& field, const LinearSystem& system) {
  Interval largest;
  for (const Quantity& value : system.values) {
    if (value.is_zero()) continue;
    const Interval rounded = field.to_quantity(field.from(value)).bounds();
    largest = Interval::hull(largest, (value.bounds(field.bits() + 64) - rounded) / rounded);
  }
  return largest.high();
}

// Bounds on the true x over the computed x.
template <class Field>
Interval error_factor(const Field& field, const LinearSystem& system, const FrontTree& tree) {
  const Interval exponent = Interval::of_double(count_roundings(system, tree), -field.bits()) +
                            Interval(2 * Integer(system.size())) * largest_shortfall(field, system);
  if (exponent.high_double() > 0.5) throw PrecisionLost{};

  // For e up to 1/2, exp(-e) >= 1 - e and exp(e) <= 1 + e + e^2.
  const Interval one(1, field.bits() + 64);
  return Interval::hull(one - exponent, one + exponent + exponent * exponent);
}

template <class Field>
Solver solver_in(const Field& field, const LinearSystem& system, const Ordering& ordering,
                 Direction direction, Budget& budget) {
  std::optional<LuFactors<Field>> factors = LuFactors<Field>::of(field, system, ordering, budget);
  if (!factors) throw PrecisionLost{};

  const Interval error = error_factor(field, system, factors->tree());

  // x grows with b, so the two ends of b are solved apart.
  return [=, factors = std::move(factors)](const Vector& b, const std::vector<bool>& wanted) {
    Vector low(b.size());
    Vector high(b.size());
    for (size_t i = 0; i < b.size(); ++i) {
      if (b[i].is_zero()) continue;
      const Interval bounds = b[i].bounds(field.bits() + 64).with_bits(field.bits() + 1);
      if (bounds.sign() == 1) low[i] = bounds.low();
      high[i] = bounds.high();
    }

    Vector x = factors->solve(low, wanted, direction);
    high = factors->solve(high, wanted, direction);
    for (const NodeId i : marked_nodes(wanted))
      x[i] = Interval::hull(x[i].bounds(), high[i].bounds()) * error;
    return x;
  };
}

}  // namespace

Solver subtraction_free_solver(const LinearSystem& system, const Ordering& ordering, Direction direction,
                               int bits, Budget& budget) {
  constexpr int kGuardBits = 32;
  if (bits <= Arithmetic::kMachineBits) return solver_in(WideField(), system, ordering, direction, budget);
  return solver_in(LongField(bits + kGuardBits), system, ordering, direction, budget);
}

}  // namespace statesum::chain
