// Cards that turn out to be tokens, as the numbers of a lottery do; see values/tokens.h.
//
// The pool's `extra` is a domain, and its items are the tokens and named values that its face-down cards
// cannot be: those that have been turned, and for a postponed draw those that it was found to differ from.
// A card is as likely to be any other value of the domain.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

inline bool gives_tokens(const Object& pool) {
  return (pool.flavor == Flavor::of_tokens || pool.flavor == Flavor::postponed) && pool.extra.is_bound();
}

// For a listed pool. False unless it holds each value of a domain once, and its place may give tokens.
bool turn_into_tokens(Runtime& runtime, Object& pool);

// Its place is to give plain values.
[[noreturn]] void reject_pool(Runtime& runtime, const Object& pool);

void offer_token(Runtime& runtime, Value card);

// For a postponed draw, which stays face down if it differs. Unbound unless the other is one of its tokens.
Value equals_token(Runtime& runtime, Value card, Value other);

// For a draw that either of those has offered. Gives what the card is now.
Value take_token(Store& store, const Draw& draw, uint64_t option);

}  // namespace statesum
