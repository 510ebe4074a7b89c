// Works out rows of a pass in doubles.
#pragma once

#include "engine/clock/pass_plan.h"

namespace statesum {

struct RowWork {
  const PassPlan& plan;
  const double* weights;  // by label
  const double* from;
  double* to;
};

// Sets the rows from `begin` to before `end`, which lie in one block, and gives the largest. The plan's runs
// take vector instructions, with the same roundings as single rows. As a call into another file, it cannot
// be moved past a test of the processor's flags.
double pull_rows(const RowWork& work, uint32_t begin, uint32_t end);

}  // namespace statesum
