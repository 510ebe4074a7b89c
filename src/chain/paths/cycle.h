// Sums the paths inside one strongly connected component, in any arithmetic.
#pragma once

#include "base/scoped.h"
#include "chain/linear/convergence.h"
#include "chain/linear/linear_system.h"
#include "numbers/arithmetic.h"

namespace statesum::chain {

// The elimination is done when it is first needed, and serves every b after that.
class Cycle : Pinned {
 public:
  Cycle(LinearSystem system, Direction direction, const Arithmetic& arithmetic, Budget& budget);

  const LinearSystem& system() const { return system_; }
  bool converges() const { return convergence_.converges; }

  // The sum must converge. b is exact or of the arithmetic's kind; for bounds it must not be negative.
  // Throws NoInverse or PrecisionLost.
  Vector solve(Vector b, const std::vector<bool>& wanted);

 private:
  std::optional<Quantity> constant_solution(const Vector& b) const;
  Solver make_solver();

  LinearSystem system_;
  Direction direction_;
  Arithmetic arithmetic_;
  Budget& budget_;
  Convergence convergence_;
  std::optional<LinearSystem> scaled_;  // for bounds, where a slack may be negative
  Solver solver_;
};

}  // namespace statesum::chain
