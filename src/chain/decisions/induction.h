// Backward induction: one pass from the ends to the start, with a game solved wherever there is a cycle.
#pragma once

#include "chain/decisions/arena.h"

namespace statesum::chain {

// The components are those of the task's graph. If it has cycles there must be one player, who can make sure
// of ending from every node, and no way to stay may gain on average.
// The strategy has a value, and a pick for every node.
Strategy induce_backwards(const Task& task, const Components& components, Budget& budget);

struct Iterated {
  Strategy strategy;  // without a value unless that is proved, and within the tolerance
  bool has_picks = false;
};

// For any arena, in doubles, with value iteration on the cycles. It stops at one that it cannot prove, unless
// its picks are wanted as a guess.
Iterated iterate_backwards(const Task& task, const Components& components, bool wants_guess, Budget& budget);

}  // namespace statesum::chain
