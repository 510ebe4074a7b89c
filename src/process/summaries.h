// A function that draws and touches nothing outside itself is solved once for each tuple of arguments. A call
// of it is then a single draw among its results.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "program/machine.h"

namespace statesum {

struct Summary {
  struct Result {
    Value value;  // unbound for the runs that are dropped
    Value weight;
  };

  std::vector<Result> results;
};

class Summaries {
 public:
  explicit Summaries(Machine& machine) : machine_(machine) {}

  // Whether the top frame, which has not begun to run, is a call that is worth trying.
  bool may_serve(const Stack& stack) const;

  // The summary of that call, or null if it must run in line. The machine is left in some other state.
  const Summary* summarize_call();

  // A result as the call would give it: a list is a new one each time.
  static Value revive(Store& store, Value result);

  // The functions that have been summarized, with how many tuples of arguments each.
  std::map<std::string, size_t> counts() const;

 private:
  struct Usage {
    size_t solved = 0;
    size_t reused = 0;
    bool runs_in_line = false;
  };

  Value key_of_call(const Stack& stack) const;
  std::optional<Summary> solve();

  Machine& machine_;
  std::unordered_map<uint64_t, std::optional<Summary>> by_call_;  // nothing while it is being solved
  std::unordered_map<const Code*, Usage> usage_;
  int nesting_ = 0;
};

}  // namespace statesum
