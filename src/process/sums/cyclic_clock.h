// A clock whose passes have cycles, such as a million games that each go on until a six is rolled.
#pragma once

#include "base/budget.h"
#include "engine/clock/pass_plan.h"
#include "numbers/arithmetic.h"

namespace statesum {

// The same nodes, with edges straight from each head to the heads and outputs that its pass leads to.
struct SolvedPasses {
  Graph graph;
  std::vector<Quantity> weights;
};

SolvedPasses solve_passes(const ClockProblem& problem, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum
