// Takes weight through the stages of a process, each with the solver that suits it.
#pragma once

#include <functional>
#include <span>

#include "base/budget.h"
#include "engine/clock/pass_plan.h"
#include "engine/stage.h"
#include "numbers/arithmetic.h"

namespace statesum {

struct StageNode {
  size_t stage;
  NodeId node;
};

// Takes the place of the solver for one clock's stage.
struct ClockSolver {
  size_t stage;
  std::function<std::vector<Quantity>(const ClockProblem&)> solve;
};

struct StagedGraph {
  std::span<const Stage* const> stages;
  std::span<const Quantity> weights;  // by label
  Quantity start;

  // The weights that leave each node add up to 1.
  bool has_chances_only = false;

  const ClockSolver* clock_solver = nullptr;

  // If there are any, these sums of the outputs are wanted in their place. Far smaller numbers often give
  // them.
  struct Term {
    size_t output;
    Quantity factor;
  };
  std::vector<std::vector<Term>> sums;
};

struct StageSums {
  std::vector<Quantity> at_outputs;

  // Where a loop without end keeps oscillating, `at_outputs` is the average over time, and these are the
  // limits along each remainder of the number of passes, if there are few enough to list.
  bool oscillates = false;
  std::vector<std::vector<Quantity>> phases;
};

// The outputs are distinct nodes without edges, and no later stage is entered from them.
StageSums sum_through_stages(const StagedGraph& staged, std::span<const StageNode> outputs,
                             const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum
