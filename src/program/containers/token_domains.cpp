#include "program/containers/token_domains.h"

#include <algorithm>

#include "program/values/ranges.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// The value is a constant.
bool is_in_domain(Store& store, Value domain, Value value) {
  if (domain.is(Type::range)) return range_contains(store, domain, value);
  return std::ranges::count(store.items(domain), store.key(value)) > 0;
}

}  // namespace

bool tokens_equal(Store& store, Value left, Value right) {
  if (!is_token(left)) std::swap(left, right);
  if (is_token(right)) {
    expect_same_domain(left, right);
    return left == right;
  }

  const bool is_plain = right.is_rational() || right.is(Type::string) || right.is(Type::none);
  if (!is_plain || is_in_domain(store, domain_of(left), right)) reject_token(left);
  return false;
}

void match_set_to_token(Store& store, Value set, Value token) {
  const Values& members = store.items(set);
  if (!set.is(Type::set) || members.empty() || is_token(members[0])) return;

  const Value domain = domain_of(token);
  const auto is_in_it = [&](Value member) { return is_in_domain(store, domain, member); };
  const Value size =
      domain.is(Type::range) ? range_length(store, domain) : Value::small(std::ssize(store.items(domain)));
  if (Value::small(std::ssize(members)) != size || !std::ranges::all_of(members, is_in_it))
    reject_token(token);

  Values& tokens = store.edit(set).items;
  for (size_t serial = 0; serial < tokens.size(); ++serial) tokens[serial] = make_token(domain, serial);
}

}  // namespace statesum
