#include "program/cards/reshuffles.h"

#include <algorithm>

#include "program/cards/cards.h"
#include "program/values/card_handles.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// The site itself already names another guess: that the shuffle need not turn the cards it is given.
constexpr uint32_t kShuffledTag = 1U << 29;

// Equal items must be identical, or the order would show in which of them `max` or `set` keeps.
bool may_be_scrambled(const Store& store, Value item) {
  if (item.is(Type::alike)) return are_ties_alike(store, {&item, 1});
  return item.is_constant() ? store.key(item) == item : item.is(Type::instance) && store.is_frozen(item);
}

}  // namespace

std::optional<Values> members_of(const Store& store, const Object& list) {
  if (list.extra.is(Type::tuple)) {
    Values members = store.items(list.extra);
    std::ranges::transform(members, members.begin(), Store::unpacked);
    return members;
  }

  const CardsFound found = find_cards(store, list.items);
  if (found.repeated.is_bound() || !found.are_listed) return std::nullopt;

  Values members = list.items;
  std::erase_if(members, [](Value item) { return item.is(Type::card); });
  for (const auto& [pool, cards] : found.by_pool) {
    if (cards.size() < pool_size(store, pool_of(cards[0]))) return std::nullopt;
    append_pool_items(store, pool_of(cards[0]), members);
  }
  return members;
}

void mark_as_shuffled(Runtime& runtime, Object& list, Values members) {
  Store& store = runtime.store;
  const uint32_t tag = runtime.site | kShuffledTag;
  list.extra = Value::of(Type::marker, tag);
  if (!runtime.guesses.is_bold() ||
      !std::ranges::all_of(members, [&](Value item) { return store.is_fixed(item); }))
    return;

  std::ranges::transform(members, members.begin(), Store::packed);
  std::ranges::sort(members, {}, &Value::bits);
  list.extra = store.constant(Type::tuple, members, tag);
}

void forget_shuffled_orders(Runtime& runtime) {
  Store& store = runtime.store;
  for (uint32_t index = store.base_size(); index < store.heap_size(); ++index) {
    Object& list = store.heap_object(index);
    if (!is_shuffled(list) || list.tag != 0) continue;
    const auto tag = list.extra.is(Type::marker) ? static_cast<uint32_t>(list.extra.payload())
                                                 : store.object(list.extra).tag;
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
