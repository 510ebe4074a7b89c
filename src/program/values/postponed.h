// Draws that are made only when they are read; see cards/postponed.h.
#pragma once

#include <algorithm>

#include "program/values/card_handles.h"
#include "program/values/store.h"

namespace statesum {

inline bool is_read_lazily(Flavor pool) {
  return pool == Flavor::postponed || pool == Flavor::interval || pool == Flavor::ranked;
}

// Whether it is a list or a tuple with a draw that is yet to be made. It is best read an item at a time.
inline bool holds_postponed(const Store& store, Value value) {
  return value.is_on_heap() && (value.is(Type::list) || value.is(Type::tuple)) && !store.is_frozen(value) &&
         !store.object(value).scrambled && std::ranges::any_of(store.items(value), [&](Value item) {
           return item.is(Type::card) && is_read_lazily(store.object(pool_of(item)).flavor);
         });
}

}  // namespace statesum
