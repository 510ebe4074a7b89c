// A deck that is shuffled again in each pass of a loop.
//
// The order that one pass leaves behind would multiply the states of the next. So a shuffled list is guessed
// to need no order between passes. If anything reads the order before the next shuffle, the guess is
// withdrawn.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

// What the list holds, if it has not changed since it was shuffled, or if its face-down cards are just
// those that their pools have left.
std::optional<Values> members_of(const Store& store, const Object& list);

// For a list that the running instruction has just shuffled. The mark is its `extra`. Classes, tokens and
// scans lose track of which cards it has, so among bold guesses the mark lists them, until the list is
// changed.
void mark_as_shuffled(Runtime& runtime, Object& list, Values members);

inline bool is_shuffled(const Object& object) {
  return object.type == Type::list && (object.extra.is(Type::marker) || object.extra.is(Type::tuple));
}

// Scrambles the marked lists of the current run, as a pass ends.
void forget_shuffled_orders(Runtime& runtime);

}  // namespace statesum
