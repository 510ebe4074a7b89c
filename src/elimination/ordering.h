// Finds a cheap join tree, with an effort in proportion to what the best so far would cost.
#pragma once

#include "elimination/heuristics.h"
#include "elimination/join_tree.h"

namespace statesum::elimination {

struct Wishes {
  std::optional<Variable> kept;
  Order hint;  // tried first, unless it is empty

  // A sweep is taken even if it costs a few times more, since a total is to ride along. Where two branches
  // meet, their totals must be convolved.
  bool prefers_sweep = false;
};

// It may prune the graph. The search is the same on every machine.
JoinTree plan_joins(FactorGraph& graph, const Wishes& wishes, Budget& budget);

}  // namespace statesum::elimination
