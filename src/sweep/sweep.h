// Sums over a lattice by whichever sweep is cheaper.
#pragma once

#include "base/budget.h"
#include "numbers/arithmetic.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

enum class SweepKind {
  automatic,
  general,
  split,
  second_opinion,  // the sweep that `automatic` passes over if that is cheap enough, or else another cut
};

// In the exact and the modular arithmetic, every weight must be exact.
// `split` is passed over where it cannot serve: for a tally, a single column, or more than
// machine precision.
Sums solve(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget,
           SweepKind method = SweepKind::automatic);

// What `solve` would take.
struct Forecast {
  bool is_split = false;
  bool meets_in_the_middle = false;
  bool reflects = false;
  bool folds = false;
  bool is_in_pieces = false;    // if so, the states and bytes are those of one piece; see seams.h
  bool is_lower_bound = false;  // the states were too many to count quickly
  uint32_t symmetries = 1;      // the renamings of values under which states are merged
  uint64_t states = 0;
  double bytes = 0;
  double seconds = 0;
};

Forecast forecast(const Problem& problem, Tally tally, const Arithmetic& arithmetic, Budget& budget);

// Whether the states of the first rows stop growing, at no more than so many. Rules that say the same about
// the cells behind them make any estimate from their sizes far too large.
bool levels_off(const Problem& problem, uint64_t most_states, Budget& budget);

}  // namespace statesum::sweep
