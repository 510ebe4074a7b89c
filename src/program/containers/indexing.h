// `container[index]`, for reading, assigning and deleting. An index may be a slice.
#pragma once

#include "program/values/errors.h"
#include "program/values/store.h"

namespace statesum {

Value get_item(Store& store, Value container, Value index);
void set_item(Store& store, Value container, Value index, Value value);
void delete_item(Store& store, Value container, Value index);

// The position that an index names in a sequence, counting from the end if it is negative.
size_t checked_index(Store& store, Value sequence, Value index);

// The positions start, start + step... that a slice selects from `size` items.
struct SliceRange {
  int64_t start;
  int64_t step;
  int64_t count;

  int64_t operator[](int64_t i) const { return start + i * step; }
};

// Each bound may be None or unbound.
SliceRange resolve_slice(const Store& store, int64_t size, Value start, Value stop, Value step = Value());

Raised key_error(const Store& store, Value key);

}  // namespace statesum
