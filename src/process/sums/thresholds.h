// `dist`, `max` and `min` need the values of the counters in an outcome, not just their moments.
//
// A counter that no cycle adds to has few values, and simply goes back into the state. One that cycles push
// in one direction gets a threshold: up to there it is in the state, and beyond it the outcome is only known
// to be large. The threshold is moved out until that is enough.
#pragma once

#include "process/explore/exploration.h"

namespace statesum {

// An outcome that holds counters, with the way in which cycles push it.
struct OpenOutcome {
  Value outcome;
  bool rises = false;
  bool falls = false;

  // Each counter in it, with 1 or -1 if cycles push that one way only, and 0 otherwise.
  std::vector<std::pair<CounterId, int>> growing;
};

// Those of a complete exploration.
std::vector<OpenOutcome> open_outcomes(Exploration& exploration);

// Puts more of the outcomes' counters into the state, which starts the exploration again.
void track_further(Exploration& exploration, std::span<const OpenOutcome> outcomes);

// False only if the thresholds prove that a frozen outcome without counters differs from the other.
bool may_equal(Store& store, const Guesses& guesses, Value plain, Value open);

}  // namespace statesum
