// What all containers share: length, membership and iteration.
#pragma once

#include <optional>

#include "program/store.h"

namespace statesum {

bool has_length(Value value);
int64_t length(Store& store, Value value);

// An integer of any size, or infinity.
Value range_length(Store& store, Value range);
Value make_range(Store& store, Value start, Value stop, Value step);

// The container is not a generator.
bool contains(Store& store, Value container, Value item);

// A loop holds its source and a position. This gives the first position, or throws if there is no looping.
Value first_position(Store& store, Value source);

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

// Passes on that the order of `source` has been forgotten, if it has, to a container built from it.
void inherit_scrambling(Store& store, Value target, Value source);

// Sorts `items` stably by `keys`, which is a list of the same length.
Values sorted_by(Store& store, const Values& items, const Values& keys, bool reverse);

}  // namespace statesum
