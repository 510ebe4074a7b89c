// What a model may return, question by question.
#pragma once

#include "base/source.h"
#include "program/model/method.h"
#include "program/values/store.h"

namespace statesum {

// The outcome as a constant, which stays valid when its run is gone. Lists, sets and dicts keep their type.
// Counters stay in it, as linear values.
Value freeze_outcome(Store& store, Value outcome);

// Throws a Failure at `place` unless the frozen outcome suits the query.
void check_outcome(Store& store, const Query& query, Value outcome, Span place);

// The numbers that moments are taken of: the items of a tuple or list, or else the outcome itself.
Values outcome_parts(const Store& store, Value outcome);

inline bool has_parts(Value outcome) {
  return outcome.is(Type::tuple) || outcome.is(Type::list);
}

// Takes the outcome for the extreme if it lies further in that direction, 1 or -1.
void keep_extreme(Store& store, Totals& totals, int direction, Value outcome, const Quantity& weight);

// The first counter in a frozen outcome, if it has one.
std::optional<Value> find_linear(const Store& store, Value outcome);

}  // namespace statesum
