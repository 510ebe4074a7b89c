// What a checkpoint holds of a sum in a plainer form than a new run would choose. The run then keeps that
// form. All ranks must ask together.
#pragma once

#include "numbers/arithmetic.h"
#include "sweep/split/split_plan.h"

namespace statesum::sweep {

// A vector that only a plain plan for the same problem can take up.
bool has_plain_vector(const SplitPlan& plan, const Arithmetic& arithmetic, const Budget& budget);

// A vector or a pass's sum, from any plan that does not fold.
bool has_unfolded_work(const Problem& problem, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::sweep
