// Sums a factor graph along its join tree.
//
// In the exact and the modular arithmetic, every weight and amount must be exact. A row exists only if some
// run leads to it, so even a residue of 0 tells that there are such runs.
#pragma once

#include <map>

#include "elimination/join_tree.h"
#include "elimination/semirings.h"
#include "numbers/lottery.h"

namespace statesum::elimination {

struct Problem {
  const FactorGraph& graph;
  const JoinTree& tree;
  const Arithmetic& arithmetic;
  Budget& budget;

  // Of the weight of all runs, if the caller knows a bound.
  double most_bits = HUGE_VAL;
};

// By the value of the tree's kept variable, or else under 0. It is empty if there is no run.
std::map<uint32_t, Sums> sum_runs(const Problem& problem, Tally tally);

// The other two go back down the tree, and so keep every table.

// For each of these factors, by label: the weight of the runs that have it, where there are any.
std::vector<std::map<uint32_t, Quantity>> weigh_labels(const Problem& problem,
                                                       std::span<const uint32_t> factors);

// For each of the dice: each factor's label in a run that is drawn by weight. Nothing if there is no run.
// The arithmetic is bounded. Throws PrecisionLost.
std::vector<std::vector<uint32_t>> sample_labels(const Problem& problem, std::span<Dice> dice);

}  // namespace statesum::elimination
