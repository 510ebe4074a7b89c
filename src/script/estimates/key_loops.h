// A loop over a histogram goes through every key that can occur, although a run may miss some.
//
// So what such a loop counts is not what a run would, and neither is the length of a list that it builds.
// Both are put right when it ends.
#pragma once

#include "script/estimates/estimates.h"

namespace statesum::script {

// The machine is at a begin_loop, or at that loop's next_item. Each gives a result or a signal.
Value begin_loop_over_keys(Machine& machine, Value histogram);
Value next_key(Estimates& estimates, Machine& machine);

}  // namespace statesum::script
