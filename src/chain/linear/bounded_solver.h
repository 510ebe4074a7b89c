// Chooses how to bound the solution of a system.
#pragma once

#include "chain/linear/linear_system.h"
#include "numbers/arithmetic.h"

namespace statesum::chain {

// The system must converge, have no negative slack, and outlive the solver. b must not be negative, nor all
// 0.
Solver bounded_solver(const LinearSystem& system, Direction direction, const Arithmetic& arithmetic,
                      Budget& budget);

}  // namespace statesum::chain
