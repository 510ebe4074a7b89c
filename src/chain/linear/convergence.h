// Whether the sum over the paths inside a component converges. Elimination alone would give 1 / (1 - 2).
#pragma once

#include "chain/linear/linear_system.h"

namespace statesum::chain {

struct Convergence {
  bool converges = false;

  // If it converges although a slack may be negative: a positive v for which M v is positive.
  Vector scale;
};

// Either answer is proved. Throws PrecisionLost if the weights are bounds that leave it open.
Convergence settle_convergence(const LinearSystem& system, int bits, Budget& budget);

}  // namespace statesum::chain
