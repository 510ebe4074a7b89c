// The general sweep: any rules, any tally, any arithmetic. It is also the slow twin of the split sweep.
#pragma once

#include "base/budget.h"
#include "numbers/arithmetic.h"
#include "sweep/rules/problem.h"
#include "sweep/steps/schedule.h"

namespace statesum::sweep {

// The schedule is of all the problem's rules and connections.
Sums sweep_generally(const Problem& problem, const Schedule& schedule, Tally tally,
                     const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::sweep
