// Takes weight through the passes of a clock, in two layers of memory.
#pragma once

#include "base/budget.h"
#include "engine/clock/pass_plan.h"
#include "numbers/arithmetic.h"

namespace statesum {

// The weight at each output. The numbers are exact, infinite or of the arithmetic's kind.
std::vector<Quantity> run_clock(const ClockProblem& problem, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum
