#include "program/cards/token_pools.h"

#include <algorithm>

#include "program/containers/sequences.h"
#include "program/containers/token_domains.h"
#include "program/operations/token_options.h"
#include "program/values/card_handles.h"
#include "program/values/numeric.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

int64_t values_left(Store& store, const Object& pool) {
  return length(store, pool.extra) - std::ssize(pool.items);
}

bool rules_out(const Object& pool, Value value) {
  return std::ranges::find(pool.items, value) != pool.items.end();
}

}  // namespace

bool turn_into_tokens(Runtime& runtime, Object& pool) {
  if (!may_give_tokens(runtime, pool.tag, pool.items.size() / 2)) return false;

  Values values;
  for (size_t index = 0; index < pool.items.size(); index += 2) {
    if (pool.items[index + 1] != kOne) return false;
    values.push_back(pool.items[index]);
  }
  const std::optional<Value> domain = as_domain(runtime.store, std::move(values));
  if (domain) pool = {.type = Type::pool, .flavor = Flavor::of_tokens, .tag = pool.tag, .extra = *domain};
  return domain.has_value();
}

void reject_pool(Runtime& runtime, const Object& pool) {
  runtime.seen.token_sites.emplace(pool.extra.bits(), pool.tag);
  reject_token(make_token(pool.extra, 0));
}

void offer_token(Runtime& runtime, Value card) {
  Store& store = runtime.store;
  const Object& pool = store.object(pool_of(card));
  const Value left = Value::small(values_left(store, pool));
  Draw& draw = runtime.pending.draw;
  draw.reset_to_settle(Type::card, 0);
  draw.subject = card;
  for (const auto [value, count] : token_options(runtime, pool.extra, pool.tag)) {
    if (rules_out(pool, value)) continue;
    draw.items.push_back(value);
    draw.chances.push_back(quotient_of(store, Value::small(static_cast<int64_t>(count)), left));
  }
  draw.count = draw.items.size();
}

Value equals_token(Runtime& runtime, Value card, Value other) {
  Store& store = runtime.store;
  const Object& pool = store.object(pool_of(card));
  if (!is_token(other) || domain_of(other) != unnamed_part(runtime.guesses, pool.extra)) return {};
  if (rules_out(pool, other)) return Value::boolean(false);
  const int64_t left = values_left(store, pool);
  if (left == 1) return {};

  runtime.seen.token_sites.emplace(domain_of(other).bits(), pool.tag);
  Draw& draw = runtime.pending.draw;
  draw.reset_to_settle(Type::card, 2);
  draw.subject = card;
  draw.items = {other, card};
  const Value chance = quotient_of(store, kOne, Value::small(left));
  draw.chances = {chance, difference_of(store, kOne, chance)};
  return kDraws;
}

Value take_token(Store& store, const Draw& draw, uint64_t option) {
  const Value face = draw.items[option];
  store.edit(pool_of(draw.subject)).items.push_back(face == draw.subject ? draw.items[0] : face);
  return face;
}

}  // namespace statesum
