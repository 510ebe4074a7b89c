// The general sweep: any rules, any tally, any arithmetic. It is also the slow twin of the split sweep.
#pragma once

#include "base/budget.h"
#include "numbers/arithmetic.h"
#include "sweep/problem.h"

namespace statesum::sweep {

Sums sweep_generally(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::sweep
