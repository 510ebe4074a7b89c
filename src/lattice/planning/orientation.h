// Estimates for choosing the direction of a sweep. They decide its cost, never its answer.
#pragma once

#include "sweep/rules/problem.h"

namespace statesum::lattice {

// An upper bound on the logarithm, to base 2, of the number of states between two rows.
double frontier_bits(const sweep::Problem& problem);

// Whether fewer cells would have to be remembered if the sweep went by columns.
bool looks_narrower_turned(const sweep::Problem& problem);

}  // namespace statesum::lattice
