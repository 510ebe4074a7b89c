// What all containers share: length, membership and iteration.
#pragma once

#include <optional>

#include "program/values/store.h"

namespace statesum {

bool has_length(Value value);
int64_t length(Store& store, Value value);

// A loop holds its source and a position. This gives the first position, or throws if there is no looping.
Value first_position(Store& store, Value source);

// The next item of a range, and otherwise how many items have been taken.
Value plain_position(Value source, Value position);

// Takes the next item, if there is one. The source is not a generator.
std::optional<Value> next_item(Store& store, Value source, Value& position);

// If the loop is over the container that has been reshaped, its next pass will fail.
void disturb_loop(const Store& store, Value source, Value& position, Value reshaped);

// Store::edit, or Store::edit_keys where a change to that many items reshapes the container.
Object& edit_members(Store& store, Value container, size_t new_size);

// All the items, which uses an iterator up. The value is not a generator.
Values elements(Store& store, Value iterable);

bool is_generator(const Store& store, Value value);

// Adds to a list or a deque, within the size limit and a deque's maximum length.
void append_items(Store& store, Value sequence, ValueSpan items);

// A new list, set, dict or deque with the same items.
Value shallow_copy(Store& store, Value container);

}  // namespace statesum
