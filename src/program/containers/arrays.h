// numpy's arrays, as the rest of the machine reads them. Their operators and methods are in
// prelude/numpy/.
//
// An array's `extra` is its dtype. Its items are a list, its *places*, and with several dimensions the shape
// of a row. The list then holds the rows, which are arrays again, and never changes. So a view shares rows,
// and in the end the lists of numbers. The places of one dimension are one of these:
//
// - None: all of the list.
// - a range: that part of the list.
// - "cells": the list says where each item is, as a tuple of a list of numbers and an index. Where numpy may
// have
//   made a copy instead of a view, a cell also holds the item as it was then. It can be read while that is
//   so.
// - "dtype": this is no array, but what `.dtype` gives, which must compare equal to `int` and the like.
#pragma once

#include <optional>

#include "program/values/store.h"

namespace statesum {

// A stand-in for a list that a script's trials have filled. It has no places to read or to point to.
inline bool is_of_trials(Value list) {
  return list.is(Type::sample) || list.is(Type::histogram);
}

Value make_array(Store& store, Value list, Value dtype, Value places = Value::none());

// The array's own list, or for a view a copy of its part. The items are as they are stored.
Value bare_list_of(Store& store, Value array);

// The same, with the items as the model gets them.
Value list_of_array(Store& store, Value array);

Value value_of_cell(Store& store, Value cell);

// What a loop over the array goes through, which must show later changes to it: its own list, or itself.
Value loop_source_of(Store& store, Value array);

// Nothing once the index is past the end.
std::optional<Value> array_item(Store& store, Value array, int64_t index);

}  // namespace statesum
