#include "chain/paths/cycle.h"

#include <algorithm>
#include <cmath>

#include "chain/linear/bounded_solver.h"
#include "chain/linear/elimination.h"
#include "chain/linear/lifting.h"

namespace statesum::chain {
namespace {

template <class Field>
Solver direct_solver(const Field& field, const LinearSystem& system, const Ordering& ordering,
                     Direction direction, Budget& budget) {
  std::optional<LuFactors<Field>> factors = LuFactors<Field>::of(field, system, ordering, budget);
  if (!factors) throw NoInverse{};
  return [factors = std::move(*factors), direction](const Vector& b, const std::vector<bool>& wanted) {
    return factors.solve(b, wanted, direction);
  };
}

}  // namespace

Cycle::Cycle(LinearSystem system, Direction direction, const Arithmetic& arithmetic, Budget& budget)
    : system_(std::move(system)),
      direction_(direction),
      arithmetic_(arithmetic),
      budget_(budget),
      convergence_(settle_convergence(system_, arithmetic.bits, budget)) {}

Vector Cycle::solve(Vector b, const std::vector<bool>& wanted) {
  if (std::ranges::all_of(b, &Quantity::is_zero)) return b;
  if (const std::optional<Quantity> constant = constant_solution(b)) {
    for (const NodeId node : marked_nodes(wanted)) b[node] = *constant;
    return b;
  }

  if (!solver_) solver_ = make_solver();
  if (!scaled_) return solver_(b, wanted);

  const auto rescale = [&](Vector& vector) {
    std::ranges::transform(vector, convergence_.scale, vector.begin(), std::multiplies());
  };
  if (direction_ == Direction::forward) rescale(b);
  Vector x = solver_(b, wanted);
  if (direction_ == Direction::backward) rescale(x);
  return x;
}

// Backwards, b / slack is the mean value of a node's exits, and each x is an average of those. So if they are
// all the same, that is x. Equal residues would prove nothing, since the average may divide by the modulus.
std::optional<Quantity> Cycle::constant_solution(const Vector& b) const {
  if (direction_ != Direction::backward || arithmetic_.is_modular() || !convergence_.scale.empty())
    return std::nullopt;

  std::optional<Quantity> common;
  double widest = 0;
  for (NodeId node = 0; node < system_.size(); ++node) {
    if (system_.slack_of(node).is_zero() != b[node].is_zero()) return std::nullopt;
    if (b[node].is_zero()) continue;

    const Quantity value = b[node] / system_.slack_of(node);
    if (arithmetic_.is_exact()) {
      if (common && value != *common) return std::nullopt;
      common = value;
      continue;
    }

    // Bounds count as the same if one pair that covers them all is hardly wider than they are.
    const Interval bounds = value.bounds(arithmetic_.bits);
    common = common ? Interval::hull(common->bounds(), bounds) : bounds;
    widest = std::max(widest, bounds.relative_width());
    const double allowed = widest + std::ldexp(1.0, 8 - std::max(arithmetic_.bits, Arithmetic::kMachineBits));
    if (!std::isfinite(allowed) || allowed < 1e-300 || common->bounds().relative_width() > allowed)
      return std::nullopt;
  }
  return common;
}

Solver Cycle::make_solver() {
  if (arithmetic_.is_bounded()) {
    if (!convergence_.scale.empty()) scaled_ = with_scaled_columns(system_, convergence_.scale, budget_);
    return bounded_solver(scaled_ ? *scaled_ : system_, direction_, arithmetic_, budget_);
  }

  const Ordering ordering = order_pivots(system_.graph, budget_);
  if (arithmetic_.is_modular()) {
    return direct_solver(ResidueField(arithmetic_.modulus), system_, ordering, direction_, budget_);
  }

  // Below this, a few fractions cost less than finding a prime and lifting.
  constexpr double kFewEntries = 64;
  if (ordering.entries <= kFewEntries)
    return direct_solver(RationalField(), system_, ordering, direction_, budget_);
  return lifting_solver(system_, ordering, direction_, budget_);
}

}  // namespace statesum::chain
