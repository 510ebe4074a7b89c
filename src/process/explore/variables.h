// States in the user's terms: the variables that they hold.
#pragma once

#include <string>

#include "process/explore/process_source.h"

namespace statesum {

struct Variable {
  std::string name;
  Value value;
  const Frame* frame = nullptr;  // null for a global
  const Register* place = nullptr;
};

// Those of the state that the machine has been set to. A loop's progress and a comprehension's result are
// named by their text.
std::vector<Variable> variables_of_state(Machine& machine);

constexpr uint64_t kSampledStates = 20'000;

struct VariableCensus {
  struct Entry {
    std::string name;
    uint64_t values = 0;
    bool is_counter = false;
    bool is_multiset = false;
    Description description;  // of the undecided values that it holds
    Type type = Type::none;   // of one of its values
    bool is_loop_progress = false;
    bool is_partial = false;   // it is a part of an expression, named by its text
    bool is_nameless = false;  // it is what an unfinished call or expression holds
  };

  std::vector<Entry> variables;  // those with the most values first
  uint64_t sampled = 0;
  uint64_t ends = 0;   // which hold no variables, and are not among the sampled
  Span busiest_place;  // where most of them stand
};

// Counts each variable's distinct values. After that many seconds it makes do with some of the states. The
// machine is left in one of them.
VariableCensus take_census(ProcessSource& source, Machine& machine, std::span<const std::string> states,
                           double seconds);

}  // namespace statesum
