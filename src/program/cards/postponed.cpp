#include "program/cards/postponed.h"

#include <algorithm>

#include "program/containers/token_domains.h"
#include "program/operations/token_options.h"
#include "program/values/card_handles.h"

namespace statesum {

Value postpone(Runtime& runtime, const Values& values, const Values& chances, Site site) {
  Store& store = runtime.store;
  const Value pool = store.allocate(Type::pool, {}, Flavor::postponed);
  store.edit(pool).tag = site;

  const bool is_uniform = std::ranges::count(chances, chances[0]) == std::ssize(chances);
  const std::optional<Value> domain =
      is_uniform && may_give_tokens(runtime, site, values.size()) ? as_domain(store, values) : std::nullopt;
  if (domain) {
    store.edit(pool).extra = *domain;
  } else {
    Values entries;
    for (size_t index = 0; index < values.size(); ++index)
      entries.insert(entries.end(), {values[index], chances[index]});
    store.edit(pool).items = {store.constant(Type::tuple, entries)};
  }
  return make_card(pool.payload(), 0);
}

void offer_postponed(Store& store, Value card, Draw& draw) {
  const Values& entries = store.items(store.items(pool_of(card))[0]);
  draw.reset_to_settle(Type::card, entries.size() / 2);
  draw.subject = card;
  for (size_t index = 0; index < entries.size(); index += 2) {
    draw.items.push_back(entries[index]);
    draw.chances.push_back(entries[index + 1]);
  }
}

}  // namespace statesum
