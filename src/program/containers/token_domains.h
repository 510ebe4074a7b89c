// Where a token meets plain values; see values/tokens.h.
#pragma once

#include <optional>

#include "program/values/store.h"

namespace statesum {

// The domain with just these values, if they are distinct integers or strings.
std::optional<Value> as_domain(Store& store, Values values);

// One of the two is a token.
bool tokens_equal(Store& store, Value left, Value right);

// Throws unless each is a token of the same domain, or a plain value outside it. The members of a set are so,
// with the tokens first.
void expect_apart_from(Store& store, Value token, ValueSpan values);

// For a set that is about to meet the token. One of just the values of the token's domain is the same under
// every permutation, so it can hold tokens instead.
void match_set_to_token(Store& store, Value set, Value token);

}  // namespace statesum
