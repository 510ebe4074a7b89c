// Exact solutions by Dixon's p-adic lifting: one elimination modulo a prime, then one substitution a digit.
#pragma once

#include "chain/linear/linear_system.h"
#include "chain/linear/ordering.h"

namespace statesum::chain {

// The system must be exact and convergent, and b exact, of any sign. Each x is checked by substitution.
Solver lifting_solver(const LinearSystem& system, const Ordering& ordering, Direction direction,
                      Budget& budget);

}  // namespace statesum::chain
