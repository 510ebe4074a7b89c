#include "program/tokens.h"

#include <algorithm>

#include "program/guesses.h"
#include "program/sequences.h"

namespace statesum {

void reject_token(Value token) {
  throw WrongGuess{.kind = WrongGuess::Kind::token_is_read, .value = domain_of(token)};
}

bool tokens_equal(Store& store, Value left, Value right) {
  if (!is_token(left)) std::swap(left, right);
  if (is_token(right)) {
    expect_same_domain(left, right);
    return left == right;
  }

  const bool is_plain = right.is_rational() || right.is(Type::string) || right.is(Type::none);
  if (!is_plain || contains(store, domain_of(left), right)) reject_token(left);
  return false;
}

void expect_same_domain(Value left, Value right) {
  if (!is_token(left)) std::swap(left, right);
  if (is_token(left) && (!is_token(right) || domain_of(left) != domain_of(right))) reject_token(left);
}

void match_set_to_token(Store& store, Value set, Value token) {
  const Values& members = store.items(set);
  if (!set.is(Type::set) || members.empty() || is_token(members[0])) return;

  const Value domain = domain_of(token);
  const auto is_in_domain = [&](Value member) { return contains(store, domain, member); };
  if (std::ssize(members) != length(store, domain) || !std::ranges::all_of(members, is_in_domain))
    reject_token(token);

  Values& tokens = store.edit(set).items;
  for (size_t serial = 0; serial < tokens.size(); ++serial) tokens[serial] = make_token(domain, serial);
}

void expect_no_token_order(const Store& store, Value value) {
  if (value.is_set() && !store.items(value).empty() && is_token(store.items(value)[0]))
    reject_token(store.items(value)[0]);
}

}  // namespace statesum
