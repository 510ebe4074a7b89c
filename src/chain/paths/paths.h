// Sums over all the paths of a weighted graph, cycles included.
#pragma once

#include <vector>

#include "chain/paths/path_problem.h"

namespace statesum {

// For each sink, the sum over all paths into it of the inflow times the edges' weights.
// It is an exact 0 if there is no such path, and infinite if the sum diverges. Any other result is exact or
// of the arithmetic's kind. Throws NoInverse or PrecisionLost where the arithmetic cannot settle the sum.
std::vector<Quantity> sum_paths(const PathProblem& problem, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum
