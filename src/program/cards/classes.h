// Cards and drawn values that nothing tells apart: partition refinement, as a checked guess.
//
// At first all the items of a pool are one *class*, and a turned card is "one of them": a Type::alike. An
// operation on it is run for each member. If they all give one result, that is the result. Otherwise it is
// another such value, with an *image* for each member: `card[0]` has the ranks, and `card[0] == "A"` has
// truths. Whatever needs to know which image it is splits the class by them, and the exploration starts
// again. So the search for the first ace ends with two classes, and a hand of poker with 52.
#pragma once

#include <functional>

#include "program/operations/runtime.h"

namespace statesum {

inline bool is_alike(Value value) {
  return value.is(Type::alike);
}

// For a listed pool.
void group_into_classes(Runtime& runtime, Object& pool);

// The distinct constants of a draw, as one value for each class, with the places of its members among them.
// Nothing if all have been told apart.
struct DrawnClass {
  Value value;
  std::vector<size_t> options;
};
std::vector<DrawnClass> classes_of_draw(Runtime& runtime, const Values& options, Site dealer);

// The other is settled. It splits the class if only some of its members are equal to that.
bool class_equals(Runtime& runtime, Value alike, Value other);

// The operation reads the operands, some of which are alike, and must change nothing. Gives its result or
// kDraws, or else an unbound value: the operands are then to be settled.
Value for_each_member(Runtime& runtime, std::span<Value> operands, const std::function<Value()>& operation);

const Undecided& class_kind();

}  // namespace statesum
