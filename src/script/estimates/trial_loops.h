// Solves a script's loop as one trial, and puts the run where all the passes would have left it.
#pragma once

#include <functional>
#include <set>
#include "script/estimates/estimates.h"

namespace statesum::script {

// A trial raises, and nothing would catch that.
struct Crash {
  Failure failure;
};

// The machine is at a begin_loop.
bool may_end_early(const Stack& stack);

class TrialLoops {
 public:
  // It is told the text of each loop that it takes.
  using OnSolved = std::function<void(const Parts::Running&)>;

  TrialLoops(Estimates& estimates, OnSolved on_solved)
      : estimates_(estimates), store_(estimates.store), on_solved_(std::move(on_solved)) {}

  // The machine is at a begin_loop. False if the loop is to be run pass by pass. Throws UnknownUsed if that
  // would be of no use, and Crash.
  bool take(Machine& machine, Value source);

 private:
  bool is_worth_trying(Machine& machine, Value items) const;
  bool decline(Machine& machine, const NotATrial& refusal);
  Findings solve(Machine& machine, Trial& trial);
  std::optional<Findings> solve_exactly(Trial& trial, const Findings& rough);
  bool suspect_tallies(Machine& machine, Trial& trial);

  void leave_results(Machine& machine, Trial& trial, Findings findings);
  Value value_after(Machine& machine, Trial& trial, uint32_t column, const Mean& mean);
  Value sample_after(Trial& trial, uint32_t column, const Mean& mean);

  Estimates& estimates_;
  Store& store_;
  OnSolved on_solved_;
  // The loops that have not drawn, by their own sites and those of the user's code. A new sample may change
  // that.
  std::set<std::pair<Site, Site>> plain_loops_;
};

}  // namespace statesum::script
