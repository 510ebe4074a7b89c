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

std::optional<Value> as_domain(Store& store, Values values) {
  const auto is_plain = [](Value value) { return value.is_small() || value.is(Type::string); };
  if (!std::ranges::all_of(values, is_plain)) return std::nullopt;

  std::ranges::sort(values, {}, &Value::bits);
  if (std::ranges::adjacent_find(values) != values.end()) return std::nullopt;

  const int64_t count = std::ssize(values);
  const bool is_run = std::ranges::all_of(values, &Value::is_small) && values[0].as_small() >= 0 &&
                      values.back().as_small() - values[0].as_small() == count - 1;
  return is_run ? make_range(store, values[0], Value::small(values[0].as_small() + count), kOne)
                : store.tuple(values);
}

bool tokens_equal(Store& store, Value left, Value right) {
  if (!is_token(left)) std::swap(left, right);
  expect_apart_from(store, left, {&right, 1});
  return left == right;
}

void expect_apart_from(Store& store, Value token, ValueSpan values) {
  Values inside;
  for (const Value value : values) {
    const bool is_plain = value.is_rational() || value.is(Type::string) || value.is(Type::none);
    if (!is_plain) expect_same_domain(token, value);
    if (is_plain && is_in_domain(store, domain_of(token), value)) inside.push_back(store.key(value));
  }
  if (!inside.empty()) reject_token(token, store.tuple(inside));
}

void match_set_to_token(Store& store, Value set, Value token) {
  const Values& members = store.items(set);
  if (members.empty()) return;
  if (is_token(members[0])) return expect_same_domain(members[0], token);

  const Value domain = domain_of(token);
  const auto is_in_it = [&](Value member) {
    return store.key(member) == member && is_in_domain(store, domain, member);
  };
  const Value size =
      domain.is(Type::range) ? range_length(store, domain) : Value::small(std::ssize(store.items(domain)));
  if (!set.is(Type::set) || Value::small(std::ssize(members)) != size ||
      !std::ranges::all_of(members, is_in_it))
    return expect_apart_from(store, token, members);

  Values& tokens = store.edit(set).items;
  for (size_t serial = 0; serial < tokens.size(); ++serial) tokens[serial] = make_token(domain, serial);
}

}  // namespace statesum
