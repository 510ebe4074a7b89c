// A loop over a histogram goes through every key that can occur, although a run may miss some, or meet them
// in another order.
//
// So a pass may leave only two things to the next: a sum of estimates, and a container that grows, which no
// pass may read. All else that it changes becomes unknown. A sum stays a mean only if a key that a run misses
// would have added 0.
#pragma once

#include "script/estimates/estimates.h"

namespace statesum::script {

// The machine is at a begin_loop, or at that loop's next_item. Each gives a result or a signal. The first
// gives neither if the loop can simply go through what is now in `source`.
Value begin_loop_over_keys(Estimates& estimates, Machine& machine, Value& source);
Value next_key(Estimates& estimates, Machine& machine);

// Whether a loop over the same histogram has come to that key, so that a run that gets here has it.
bool is_current_key(const Estimates& estimates, Value listing, Value key);

// Whether it comes from a sum so far, in a running loop whose order is not sure.
bool is_running_sum(const Estimates& estimates, Value statistic);

// Whether no loop is running whose passes may be others than those of a run, or in another order.
bool keeps_step_with_runs(Estimates& estimates);

// To a Listing::growing, under that key if it is a dict. Unbound if that may depend on an earlier pass.
Value add_in_key_loop(Estimates& estimates, Runtime& runtime, Value growing, Value item, Value key = Value());

}  // namespace statesum::script
