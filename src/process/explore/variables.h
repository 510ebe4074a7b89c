// States in the user's terms: the variables that they hold.
#pragma once

#include <string>

#include "process/explore/process_source.h"

namespace statesum {

struct Variable {
  std::string name;
  Value value;
};

// Those of the state that the machine has been set to. A loop's progress and a comprehension's result are
// named by their text.
std::vector<Variable> variables_of_state(Machine& machine);

constexpr uint64_t kSampledStates = 20'000;

struct VariableCensus {
  struct Entry {
    std::string name;
    uint64_t values;
    bool is_counter;
    bool is_multiset;
    Description description;  // of the undecided values that it holds
  };

  std::vector<Entry> variables;  // those with the most values first
  uint64_t sampled = 0;
};

// Counts each variable's distinct values, over an even sample of the states.
VariableCensus take_census(ProcessSource& source, Machine& machine, const StateTable& table);

}  // namespace statesum
