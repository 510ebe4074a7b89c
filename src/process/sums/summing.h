// From the stages of an explored process to the totals that a query wants.
#pragma once

#include <optional>

#include "process/explore/exploration.h"
#include "process/sums/staged_sums.h"

namespace statesum {

// A node at which the exploration stops although its runs go on.
struct Loose {
  NodeId node;

  // All but a share of at most `doubt` of its runs are known to end in `outcome`, or never to end.
  enum class Fate { unknown, ends, never_ends } fate = Fate::unknown;
  Value outcome;
  Interval doubt = Interval(1);
};

// The last stage of an exploration that was cut short. It needs the bounded arithmetic.
struct CutStage {
  Stage stage;
  std::vector<Loose> loose;

  // Where every outcome lies, for moments.
  Rational lowest;
  Rational highest;

  bool keeps_all_runs = false;  // the model has no `require`
};

struct Summed {
  Totals totals;
  Quantity unexplored;  // the weight that the bounds allow for

  enum class Limit { none, exists, averaged } limit = Limit::none;
};

// An outcome that holds a counter goes to `unlisted` in a distribution, with any other that it could be equal
// to. For an extreme, only the runs that end in `extreme` are summed, as successes.
Summed sum_up(Exploration& exploration, const Query& query, const CutStage* cut, std::optional<Value> extreme,
              const Arithmetic& arithmetic, const ClockSolver* clock_solver = nullptr);

// Throws NeedsBounds if the arithmetic is not bounded and a weight, a counter or an outcome is a real.
void expect_rational(Exploration& exploration, const Query& query, const Arithmetic& arithmetic);

}  // namespace statesum
