// Dicts and sets.
#pragma once

#include <optional>

#include "program/values/numeric.h"

namespace statesum {

// The value as a constant that may be a key or a member. Throws where Python calls it unhashable.
Value hashable(Store& store, Value value);

// A total order on hashable constants that extends Python's `<`. Sets are kept in it.
int ascending_order(Store& store, Value left, Value right);

std::optional<Value> dict_get(Store& store, Value dict, Value key);
void dict_set(Store& store, Value dict, Value key, Value value);
std::optional<Value> dict_remove(Store& store, Value dict, Value key);

// From a dict, or from an iterable of pairs.
void dict_update(Store& store, Value dict, Value source);

// `type` is Type::set or Type::frozenset. Of equal items the first is kept.
Value make_set(Store& store, Type type, Values items);

bool set_contains(Store& store, Value set, Value item);
void set_add(Store& store, Value set, Value item);
bool set_discard(Store& store, Value set, Value item);

// `|`, `&`, `-` or `^`, on the items of two iterables. The result is in ascending order.
Values combine_sets(Store& store, Operator operation, Value left, Value right);

}  // namespace statesum
