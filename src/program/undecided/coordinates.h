// The unknowns of a table: integers that a run holds as linear values, so that it stands for many runs.
//
// Unlike a counter, such an unknown may be compared, divided and masked. Each such use goes to `Coordinates`,
// which answers as it does at one point, and narrows the run to the points where the answer is the same. Any
// other use throws a WrongGuess about kCoordinate, and the table then takes those points one by one.
#pragma once

#include "program/containers/compare.h"
#include "program/undecided/linear.h"

namespace statesum {

// Stands in for a counter. Its slots come after those of any counter.
constexpr CounterId kCoordinate = kUnknown - 1;

// Whether it is a linear value in the coordinates alone.
inline bool is_in_coordinates(const Store& store, Value value) {
  return value.is(Type::linear) && first_counter(store, value) == kCoordinate;
}

// Whether it is a linear value with a term in them.
inline bool has_coordinate(const Store& store, Value value) {
  return value.is(Type::linear) && store.items(value).end()[-2] == Value::small(kCoordinate);
}

[[noreturn]] inline void reject_coordinate() {
  throw counter_is_read(kCoordinate);
}

// Each operand is a number or a form in the coordinates.
class Coordinates {
 public:
  virtual ~Coordinates() = default;

  // Of `form ? 0`.
  virtual bool holds(Comparison comparison, Value form) = 0;

  // For division, shifts and the operators on bits.
  virtual Value calculate(Operator operation, Value left, Value right) = 0;

  virtual int64_t count_ones(Value form) = 0;

  // The bit that stands for the constant in every set.
  virtual int bit_of_member(Value member) = 0;

  // A draw from `first` to `last`. Gives a signal.
  virtual Value offer(Value first, Value last) = 0;
};

}  // namespace statesum
