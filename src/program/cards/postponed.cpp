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

// The pool's second item is above every serial in use, also once a state has renamed them from 0. It only
// changes with a new card, so it keeps no two states apart that have drawn as many.
Value postpone_in_common(Store& store, Value options, Site site) {
  uint32_t index = store.base_size();
  const auto serves = [&](const Object& pool) {
    return pool.type == Type::pool && pool.flavor == Flavor::postponed && pool.tag == site &&
           pool.items.size() == 2 && pool.items[0] == options;
  };
  while (index < store.heap_size() && !serves(store.heap_object(index))) ++index;
  if (index == store.heap_size()) {
    index = store.allocate(Type::pool, std::array{options, kZero}, Flavor::postponed).payload();
    store.heap_object(index).tag = site;
  }

  Value& count = store.heap_object(index).items[1];
  store.expect_items(static_cast<double>(count.as_small()) + 1);
  return make_card(index, std::exchange(count, Value::small(count.as_small() + 1)).as_small());
}

void offer_postponed(Store& store, Value card, Draw& draw) {
  const Value options = store.items(pool_of(card))[0];
  const Values& entries = store.items(options);
  if (options.is(Type::range)) {
    const Value count = difference_of(store, entries[1], entries[0]);
    draw.reset_to_settle(Type::card, count.as_small());
    draw.subject = card;
    draw.step = entries[0];
    draw.equal_chance = quotient_of(store, kOne, count);
    return;
  }

  draw.reset_to_settle(Type::card, entries.size() / 2);
  draw.subject = card;
  for (size_t index = 0; index < entries.size(); index += 2) {
    draw.items.push_back(entries[index]);
    draw.chances.push_back(entries[index + 1]);
  }
}

}  // namespace statesum
