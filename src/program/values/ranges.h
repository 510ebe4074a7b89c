// Python's ranges, whose bounds may be of any size.
#pragma once

#include "program/values/store.h"

namespace statesum {

Value make_range(Store& store, Value start, Value stop, Value step);

// An integer of any size, or infinity.
Value range_length(Store& store, Value range);

// The index may lie outside the range.
Value range_item(Store& store, Value range, int64_t index);

bool range_contains(Store& store, Value range, Value item);

}  // namespace statesum
