// Which form of the split sweep suits an arithmetic: its lanes, folding or reflection, and limbs or primes.
#pragma once

#include <memory>
#include <optional>

#include "numbers/arithmetic.h"
#include "sweep/split/limb_pass.h"
#include "sweep/split/split_plan.h"

namespace statesum::sweep {

// Adds to the wishes what suits the arithmetic. The plan may serve no other.
std::unique_ptr<SplitPlan> plan_split(const Problem& problem, const Arithmetic& arithmetic, Budget& budget,
                                      SplitPlan::Wishes wishes);

// For an exact sum. Nothing where it should go by primes.
std::optional<LimbShape> limbs_if_better(const SplitPlan& plan, const Budget& budget);

// What following the plan would take.
struct Effort {
  double passes;  // over one word for each state
  double bytes;
};

Effort effort_of(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget);

}  // namespace statesum::sweep
