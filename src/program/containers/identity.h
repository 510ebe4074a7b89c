#pragma once

#include "program/values/store.h"

namespace statesum {

// Whether Python compares it by identity, while two that were made alike are one constant here: a lattice, a
// function that may be made again, or a method of a constant.
inline bool has_hidden_identity(const Store& store, Value value) {
  if (!value.is_constant()) return false;
  if (value.is(Type::function))
    return !store.host().is_made_once(value) && !store.host().is_of_library(value);
  if (!value.is(Type::method) || store.items(value).size() != 2) return value.is(Type::lattice);

  const Value receiver = store.items(value)[1];
  return has_hidden_identity(store, store.items(value)[0]) ||
         !(receiver.is(Type::user_class) || receiver.is(Type::module));
}

}  // namespace statesum
