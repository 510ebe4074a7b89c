// Where a token meets plain values; see values/tokens.h.
#pragma once

#include "program/values/store.h"

namespace statesum {

// One of the two is a token.
bool tokens_equal(Store& store, Value left, Value right);

// A set of just the values of the token's domain is the same under every permutation, so it can hold tokens
// instead.
void match_set_to_token(Store& store, Value set, Value token);

}  // namespace statesum
