// Rough solutions without fill-in: BiCGSTAB, preconditioned by a Gauss-Seidel sweep each way.
#pragma once

#include "base/budget.h"
#include "chain/linear/float_matrix.h"

namespace statesum::chain {

// Gives up after `patience` steps. The matrix must outlive the guesser.
Guesser iterating_guesser(const FloatMatrix& matrix, int patience, Budget& budget);

}  // namespace statesum::chain
