#include "program/values/tokens.h"

#include <algorithm>

#include "program/values/guesses.h"

namespace statesum {

void reject_token(Value token, Value singled_out) {
  throw WrongGuess{.kind = WrongGuess::Kind::value_is_read,
                   .type = Type::token,
                   .value = domain_of(token),
                   .singled_out = singled_out};
}

void expect_same_domain(Value left, Value right) {
  if (!is_token(left)) std::swap(left, right);
  if (is_token(left) && (!is_token(right) || domain_of(left) != domain_of(right))) reject_token(left);
}

void expect_no_token_order(const Store& store, Value value) {
  if (value.is_set() && !store.items(value).empty() && is_token(store.items(value)[0]))
    reject_token(store.items(value)[0]);
}

}  // namespace statesum
