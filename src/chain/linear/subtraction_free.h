// Bounds from an elimination that never subtracts. They are tight however ill-conditioned the system is.
#pragma once

#include "chain/linear/linear_system.h"
#include "chain/linear/ordering.h"

namespace statesum::chain {

// The system must converge and have no negative slack, and b must not be negative.
Solver subtraction_free_solver(const LinearSystem& system, const Ordering& ordering, Direction direction,
                               int bits, Budget& budget);

}  // namespace statesum::chain
