// Postponed draws of tokens that are sorted, so as to find those that are equal.
//
// Sorted, n draws from N values fall into runs of equal ones. Runs of the lengths k1, ..., km have the chance
// C(N, m) n! / (k1! ... km! N^n). The guess is that each item is only asked whether it equals the next, in
// turn. The pool then draws at each gap whether the run goes on, and never which values they are.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

// A new list of the items in order. Unbound unless they are all such draws, and none has been looked at.
Value sort_into_runs(Runtime& runtime, Value list, bool reverse);

// The first is a card of such a list. Gives a boolean or kDraws, or an unbound value if they are no
// neighbors.
Value are_in_one_run(Runtime& runtime, Value card, Value other);
void take_gap(Store& store, Value card, uint64_t option);

}  // namespace statesum
