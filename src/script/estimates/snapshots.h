// What a script has changed since some moment.
//
// A snapshot lives on the heap, so that it keeps what it names alive. It is a list: the values of the
// variables, and then each object that they reach, followed by a list of its items.
#pragma once

#include <functional>
#include "script/trials/trial.h"

namespace statesum::script {

// A list with this tag is statesum's own, and no snapshot looks into it.
constexpr uint32_t kUnwatched = kShuffledEarlier - 1;

// Those of the running frame, of the frames that read it as a generator, and the globals.
std::vector<Value*> variables_of(Stack& stack);

inline bool may_grow(Value value) {
  return value.is(Type::list) || value.is(Type::dict) || value.is(Type::set);
}

Value take_snapshot(Machine& machine);

struct Changes {
  // For each variable, and for each item of a list, dict, set, instance or cell. They may change `now`.
  std::function<void(Value& now, Value before)> on_variable;
  std::function<void(Value& now, Value before)> on_item;
  // For a list, dict or set that has more items.
  std::function<void(Value container, size_t earlier_size)> on_growth;
  // For an object that has changed in any other way.
  std::function<void(Value object)> on_other;
};

// Brings the snapshot up to date as well. False if the run is no longer in the same frames.
bool visit_changes(Machine& machine, Value snapshot, const Changes& changes);

}  // namespace statesum::script
