#include "program/undecided/reshuffles.h"

#include <algorithm>

#include "program/undecided/cards.h"
#include "program/values/card_handles.h"

namespace statesum {
namespace {

// The site itself already names another guess: that the shuffle need not turn the cards it is given.
constexpr uint32_t kShuffledTag = 1U << 29;

// Equal items must be identical, or the order would show in which of them `max` or `set` keeps.
bool may_be_scrambled(const Store& store, Value item) {
  return item.is_constant() ? store.key(item) == item : item.is(Type::instance) && store.is_frozen(item);
}

}  // namespace

std::optional<Values> members_of(const Store& store, const Object& list) {
  const CardsFound found = find_cards(list.items);
  if (found.repeated.is_bound()) return std::nullopt;

  Values members = list.items;
  std::erase_if(members, [](Value item) { return item.is(Type::card); });
  for (const auto& [pool, cards] : found.by_pool) {
    if (cards.size() < pool_size(store, pool_of(cards[0]))) return std::nullopt;
    append_pool_items(store, pool_of(cards[0]), members);
  }
  return members;
}

void mark_as_shuffled(Runtime& runtime, Object& list) {
  list.extra = Value::of(Type::marker, runtime.site | kShuffledTag);
}

void forget_shuffled_orders(Runtime& runtime) {
  Store& store = runtime.store;
  for (uint32_t index = store.base_size(); index < store.heap_size(); ++index) {
    Object& list = store.heap_object(index);
    if (list.type != Type::list || !list.extra.is(Type::marker) || list.tag != 0) continue;
    const auto tag = static_cast<uint32_t>(list.extra.payload());
    if (runtime.guesses.ordered_lists.contains(tag)) continue;

    std::optional<Values> members = members_of(store, list);
    if (!members || !std::ranges::all_of(*members, [&](Value item) { return may_be_scrambled(store, item); }))
      continue;

    list.items = std::move(*members);
    list.scrambled = true;
    list.tag = tag;
  }
}

}  // namespace statesum
