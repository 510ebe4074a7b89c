// Backward induction: one pass from the ends to the start, with a game solved wherever there is a cycle.
#pragma once

#include "chain/decisions/arena.h"
#include "chain/decisions/decision_problem.h"

namespace statesum::chain {

struct Induced {
  Quantity value;  // of the start
  Policy policy;
};

// From every node the player must be able to make sure of ending, and no way to stay may gain on average.
// The arithmetic is exact or bounded.
Induced induce_backwards(const Arena& arena, const Components& components, std::span<const EndValue> ends,
                         NodeId start, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::chain
