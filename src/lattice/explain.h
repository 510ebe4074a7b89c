// Says how a lattice model is swept.
#pragma once

#include "lattice/planning/summation.h"

namespace statesum::lattice {

// The method, the frontier, and what the exact answer would cost.
Passage describe_sweep(const Trace& trace, const Summation& summation);

// One line on what the summation of these questions would cost.
std::string describe_cost(std::string_view questions, const Trace& trace, const Summation& summation);

// For a small grid: the lines that it may have, which may follow which, and the counts line by line.
std::vector<Passage> tabulate_lines(const Trace& trace, const Plan& plan);

}  // namespace statesum::lattice
