// Backward induction: one pass from the ends to the start, with a game solved wherever there is a cycle.
#pragma once

#include "chain/decisions/arena.h"
#include "chain/decisions/decision_problem.h"

namespace statesum::chain {

struct InductionTask {
  const Arena& arena;
  const Components& components;
  std::span<const EndValue> ends;
  NodeId start;
  const Arithmetic& arithmetic;
};

// From every node the player must be able to make sure of ending, and no way to stay may gain on average.
// The arithmetic is exact or bounded.
// The strategy has a value, and a pick for every node.
Strategy induce_backwards(const InductionTask& task, Budget& budget);

}  // namespace statesum::chain
