// Drawn values that are only compared with each other.
//
// A uniform draw from many values may give a *token* in place of a value. All that is known of a token is its
// domain, and that it differs from the domain's other tokens. The next draw then has one option for each
// token in use, and one for all other values together. States are written with their tokens renamed in order,
// so runs that differ only by a permutation of the domain merge. Any use of a token that a permutation could
// change throws WrongGuess.
//
// Among bold guesses, the few values that a model compares tokens with are *named*: they are drawn as they
// are, and the tokens' domain is the rest. And a token may index a list; see operations/slots.h.
#pragma once

#include "program/values/store.h"

namespace statesum {

constexpr int kTokenSerialBits = 22;

// The domain is a constant: a range, or a tuple of distinct values.
inline Value make_token(Value domain, uint64_t serial) {
  return Value::of(Type::token,
                   (domain.payload() << 1 | (domain.is(Type::range) ? 1 : 0)) << kTokenSerialBits | serial);
}

inline uint32_t serial_of_token(Value token) {
  return token.payload() & ((1U << kTokenSerialBits) - 1);
}

inline Value domain_of(Value token) {
  const uint64_t code = token.payload() >> kTokenSerialBits;
  return Value::of(code % 2 == 1 ? Type::range : Type::tuple, code / 2);
}

inline bool is_token(Value value) {
  return value.is(Type::token);
}

// The list's `extra` is then their domain.
inline bool is_indexed_by_tokens(const Object& object) {
  return object.type == Type::list && object.extra.is(Type::range);
}

[[noreturn]] void reject_token(Value token, Value singled_out = Value());

// Throws unless neither is a token, or both are tokens of one domain. So a dict's keys are.
void expect_same_domain(Value left, Value right);

// Throws if the value is a set with tokens, whose order would be that of their values.
void expect_no_token_order(const Store& store, Value value);

}  // namespace statesum
