// The split-frontier sweep: follows a plan with the vector kernels, on all threads.
#pragma once

#include <optional>

#include "base/budget.h"
#include "numbers/arithmetic.h"
#include "sweep/split/split_plan.h"

namespace statesum::sweep {

// The weight of all runs, and an exact 0 if there is none. Gives nothing if the sum needs floats, for itself
// or to bound an exact answer, and doubles lack the range or the precision.
std::optional<Quantity> sweep_split(const SplitPlan& plan, const Arithmetic& arithmetic, Budget& budget);

// The exact weight from one residue after another, which is how `sweep_split` finds it where limbs do not
// serve.
std::optional<Quantity> sweep_by_primes(const SplitPlan& plan, Budget& budget);

// The spectral radius of the problem's repeated row, as narrow as `tolerance`. It gives nothing unless the
// rules are mirrored, so that every state counts, and plain iteration converges quickly.
std::optional<Interval> split_growth(Problem problem, double tolerance, Budget& budget);

}  // namespace statesum::sweep
