// numpy's arrays, as the rest of the machine reads them. Their operators and methods are in
// prelude/ndarray.py.
#pragma once

#include <optional>

#include "program/values/store.h"

namespace statesum {

// The array's own list, or for a view a copy of its part. The items are as they are stored.
Value bare_list_of(Store& store, Value array);

// The same, with the items as the model gets them.
Value list_of_array(Store& store, Value array);

// What a loop over the array goes through, which must show later changes to it: its own list, or itself.
Value loop_source_of(Store& store, Value array);

// Nothing once the index is past the end.
std::optional<Value> array_item(Store& store, Value array, int64_t index);

}  // namespace statesum
