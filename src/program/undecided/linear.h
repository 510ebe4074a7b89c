// Counters: variables whose values the state leaves out.
//
// When a state is read, each such variable holds an unknown of its own, a *slot*. Adding to it and scaling it
// give a linear form in the slots. The forms that stand in the next state then say what the edge between the
// two adds. Any other use of a form throws WrongGuess.
#pragma once

#include <optional>

#include "program/values/numeric.h"

namespace statesum {

// Stands in for a counter in the unknowns of a probe, which are integers.
constexpr CounterId kUnknown = 1 << 30;

struct LinearTerm {
  uint32_t slot;
  CounterId counter;  // the variable that the slot stands for, which names its rule
  Value coefficient;  // rational, and not 0
};

struct LinearForm {
  Value constant;
  std::vector<LinearTerm> terms;  // by slot
};

Value slot_value(Store& store, uint32_t slot, CounterId counter);

// Of a finite number or a value of Type::linear.
LinearForm linear_form(const Store& store, Value value);
Value form_value(Store& store, const LinearForm& form);
CounterId first_counter(const Store& store, Value linear);

// What has been added, if the linear value is one slot of that counter and a constant.
std::optional<Value> step_of_counter(const Store& store, Value linear, CounterId counter);

[[noreturn]] void reject_counter(const Store& store, Value linear);

// At least one operand is linear.
Value calculate_linear(Store& store, Operator operation, Value left, Value right);

// -1, 0 or 1, where the thresholds of the rules settle it. At least one operand is linear.
int compare_linear(Store& store, const Guesses& guesses, Value left, Value right);

// A number that the form is strictly above (side 1) or below (side -1), if the rules give one.
std::optional<Value> linear_bound(Store& store, const Guesses& guesses, Value linear, int side);

}  // namespace statesum
