// Lists whose order, or whose very items, a state has forgotten.
#pragma once

#include "program/values/store.h"

namespace statesum {

[[noreturn]] inline void reject_history(const Store& store, Value history) {
  throw history_is_read(store.object(history).tag);
}

// A view of a dict has the order of that dict.
inline const Object& holder_of_order(const Store& store, Value container) {
  return store.object(container.is(Type::view) ? store.items(container)[0] : container);
}

inline bool is_scrambled(const Store& store, Value value) {
  return value.is_on_heap() && holder_of_order(store, value).scrambled;
}

// For whatever is about to read the items in turn.
inline void expect_order(const Store& store, Value container) {
  if (container.is(Type::history)) reject_history(store, container);
  if (is_scrambled(store, container))
    throw WrongGuess{WrongGuess::Kind::order_is_read, holder_of_order(store, container).tag};
}

// Passes on that the order of `source` has been forgotten, if it has, to a container built from it.
inline void inherit_scrambling(Store& store, Value target, Value source) {
  if (!is_scrambled(store, source)) return;
  store.edit(target).scrambled = true;
  store.edit(target).tag = holder_of_order(store, source).tag;
}

}  // namespace statesum
