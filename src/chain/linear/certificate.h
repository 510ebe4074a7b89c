// Proved bounds around a guessed solution.
#pragma once

#include "chain/linear/float_matrix.h"

namespace statesum::chain {

// The system must converge, and b must not be negative. Gives nothing if the guesses are too poor to prove
// that every wanted entry is positive. It stops refining well within the relative tolerance.
std::optional<Vector> certified_solution(const FloatMatrix& matrix, const Guesser& guess, const Vector& b,
                                         const std::vector<bool>& wanted, double tolerance, Budget& budget);

}  // namespace statesum::chain
