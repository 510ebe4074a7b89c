// A function that draws and touches nothing outside itself is solved once for each tuple of arguments. A call
// of it is then a single draw among its results.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "process/shortcuts/postponed_draws.h"
#include "process/steps/stepper.h"
#include "program/machine/machine.h"

namespace statesum {

struct Summary {
  struct Result {
    Value value;  // unbound for the runs that are dropped
    Value weight;
  };

  std::vector<Result> results;
  size_t states = 0;  // that it took to find them
};

class Summaries {
 public:
  // Solves the call of the machine's top frame, or gives nothing. It may ask for summaries in turn.
  using Solver = std::optional<Summary> (*)(Machine& machine, Summaries& summaries);

  Summaries(Machine& machine, Solver solver) : machine_(machine), solver_(solver) {}

  // Whether the top frame, which has not begun to run, is a call that is worth trying.
  bool may_serve(const Stack& stack) const;

  // The summary of that call, or null if it must run in line. The machine is left in some other state.
  const Summary* summarize_call();

  // A result as a constant, if it has such a form.
  static std::optional<Value> keep(Store& store, Value result);

  // A result as the call would give it: a list is a new one each time.
  static Value revive(Store& store, Value result);

  // The functions that have been summarized, with how many tuples of arguments each.
  std::map<std::string, size_t> counts() const;

  // The innermost function whose call is being solved, or was when the solver threw. It may be null.
  const Code* unsolved() const { return unsolved_; }

 private:
  struct Usage {
    size_t solved = 0;
    size_t useful = 0;  // calls that were reused, that recurse, or that merge many states into few results
    size_t idle = 0;
    int open = 0;  // calls that are being solved
    bool runs_in_line = false;
  };

  Value key_of_call(const Stack& stack) const;

  Machine& machine_;
  Solver solver_;
  std::unordered_map<uint64_t, std::optional<Summary>> by_call_;  // nothing while it is being solved
  std::unordered_map<const Code*, Usage> usage_;
  int nesting_ = 0;
  const Code* unsolved_ = nullptr;
};

class SummarizedCalls : public Expansion {
 public:
  SummarizedCalls(Stepper& stepper, Summaries& summaries, PostponedDraws& postponed)
      : stepper_(stepper), machine_(stepper.machine()), summaries_(summaries), postponed_(postponed) {}

  bool wants_call() const override { return summaries_.may_serve(machine_.stack()); }
  bool branch_on_call() override;

 private:
  void follow_return();

  Stepper& stepper_;
  Machine& machine_;
  Summaries& summaries_;
  PostponedDraws& postponed_;
  std::set<Site> costly_returns_;
};

}  // namespace statesum
