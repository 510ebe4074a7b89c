// Where the weight of a loop goes as its number of passes grows without bound.
#pragma once

#include <span>
#include <vector>

#include "chain/paths/paths.h"

namespace statesum {

struct LongRunProblem {
  // The graph of one pass. Inflows are at heads, and the sinks are the ways out of the loop.
  PathProblem paths;

  // The distinct nodes at which a pass begins. An edge into one ends a pass.
  std::span<const NodeId> heads;

  // A promise that the weights of each node with edges add up to 1, which bounds could not show.
  bool chances_only = false;
};

struct LongRun {
  // For each head: the limit of the weight that is there after n passes, or else its average over n.
  std::vector<Quantity> at_heads;

  // For each sink: all the weight that ever reaches it.
  std::vector<Quantity> at_sinks;

  // False only if it is proved that the weight at every head has a limit.
  bool oscillates = false;

  // If it oscillates with the period d: for each r < d, the limits along n = r, r + d, r + 2d, ... They tell
  // whether an answer oscillates too. Empty where the period is too long to list.
  std::vector<std::vector<Quantity>> phases;
};

// The numbers are as those of `sum_paths`, and so are the exceptions. It is a Failure if weights other than
// chances keep the runs in a cycle from dying out.
LongRun long_run(const LongRunProblem& problem, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum
