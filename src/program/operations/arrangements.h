// The permutations of a list that has forgotten its order.
//
// Which there are does not depend on that order. The guess is that they are only searched, by `any` or `all`,
// so each distinct one is listed once. They come as a scrambled iterator, and any other use of that withdraws
// the guess about the list's order.
#pragma once

#include "program/values/store.h"

namespace statesum {

// The list is scrambled, and its items are settled.
Value arrangements_of(Store& store, Value list, int64_t length);

// For a search: a scrambled list of them, unless the source is something else, which is then given back.
Value take_arrangements(Store& store, Value source);

}  // namespace statesum
