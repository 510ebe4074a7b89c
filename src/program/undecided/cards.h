// Shuffled lists, drawn lazily.
//
// A shuffle draws nothing. It puts the items in a *pool* and fills the list with face-down *cards*, which can
// be moved, sliced and dealt like any value. The cards of a pool are a uniformly random arrangement of some
// of its items. One is drawn only when an instruction needs its face, and a card that no variable can reach
// any more drops out of the state unseen.
//
// A pool's items are value, count, value, count..., ordered by the values' bits.
#pragma once

#include <map>

#include "program/operations/undecided.h"
#include "program/values/store.h"

namespace statesum {

// `count` cards from a new pool of these items.
Values deal_cards(Store& store, Values items, size_t count);

inline bool is_card(Value value) {
  return value.is(Type::card);
}

size_t pool_size(const Store& store, Value pool);
void append_pool_items(const Store& store, Value pool, Values& out);

// The distinct cards among the items, by pool. A card that stands there twice is given separately.
struct CardsFound {
  std::map<uint64_t, Values> by_pool;
  Value repeated;
};

CardsFound find_cards(const Values& items);

const Undecided& card_kind();

}  // namespace statesum
