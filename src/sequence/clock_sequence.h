// A clock's outputs after any number of passes.
#pragma once

#include <map>

#include "engine/clock/pass_plan.h"
#include "sequence/sequence.h"

namespace statesum::sequence {

// Whether the clock is better answered so than by `run_clock`.
bool has_far_end(const ClockProblem& problem, const Arithmetic& arithmetic);

// The states are the heads, and one for each output that leaves the loop early, which keeps what it gets.
class ClockSequence {
 public:
  // No inflow may be infinite.
  ClockSequence(const ClockProblem& problem, Budget& budget);

  // As `run_clock` would give them, if every inflow had `change` more passes. None may then have fewer than
  // 0.
  std::vector<Quantity> outputs(const Integer& change, const Arithmetic& arithmetic);

  size_t order_bound();

 private:
  size_t output_count_;

  // One for each number of passes that some inflow has.
  std::map<uint64_t, Sequence> sequences_;
};

}  // namespace statesum::sequence
