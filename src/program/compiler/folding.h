#pragma once

#include <optional>

#include "program/values/store.h"
#include "syntax/tree.h"

namespace statesum {

// The value of a literal: a number, with its sign, a string, a named constant, or a tuple of those.
std::optional<Value> fold_constant(Store& store, const syntax::Node& expression);

// The items of a list, set or tuple display as a tuple, if they are all literals.
std::optional<Value> fold_items(Store& store, const syntax::Node& display);

}  // namespace statesum
