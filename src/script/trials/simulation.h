// Random passes of a trial. A few find its habits, and many stand in for a sum that cannot be had.
#pragma once

#include "script/trials/context.h"
#include "script/trials/findings.h"

namespace statesum::script {

// It stops at the first of these. There is always one pass.
struct Enough {
  uint64_t passes;
  double seconds;
};

// Throws Revised, NotATrial, and the Failure of a pass.
Findings simulate(Context& context, Trial& trial, Enough enough);

}  // namespace statesum::script
