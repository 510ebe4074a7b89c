// The best that one player, or each of two, can expect from a graph of choices and chances.
#pragma once

#include "chain/decisions/decision_problem.h"

namespace statesum {

// Throws NoInverse or PrecisionLost where the arithmetic cannot settle the value.
Strategy best_strategy(const DecisionProblem& problem, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum
