// Shuffled lists, drawn lazily.
//
// A shuffle draws nothing. It puts the items in a *pool* and fills the list with face-down *cards*, which can
// be moved, sliced and dealt like any value. The cards of a pool are a uniformly random arrangement of some
// of its items. One is drawn only when an instruction needs its face, and a card that no variable can reach
// any more drops out of the state unseen.
//
// A pool's tag is the place that dealt it. One that is *listed* holds value, count, value, count..., ordered
// by the values' bits. The bold guesses bring other flavors: see postponed.h, token_pools.h,
// sorted_runs.h, intervals.h and ranks.h.
#pragma once

#include <map>

#include "program/operations/undecided.h"
#include "program/values/store.h"

namespace statesum {

// `count` cards from a new pool of these items.
Values deal_cards(Store& store, Values items, size_t count, Site site);

inline bool is_card(Value value) {
  return value.is(Type::card);
}

inline bool is_listed(const Object& pool) {
  return pool.flavor == Flavor::plain || pool.flavor == Flavor::classed;
}

// Whether the current state has a shuffle or a uniform that is not settled.
bool holds_pool(Store& store);

// These are for listed pools.
size_t pool_size(const Store& store, Value pool);
void append_pool_items(const Store& store, Value pool, Values& out);
void offer_card(Store& store, Value card, Draw& draw);

// Takes the option's item out of the pool, and gives it.
Value take_card(Store& store, Value card, uint64_t option);

// The cards are distinct, of one pool, and fewer than its items. False if there are too many possible hands.
bool offer_hand(Store& store, ValueSpan cards, Draw& draw);

// The hand gets a pool of its own.
void take_hand(Store& store, const Draw& draw, uint64_t option, Settlement& result);

// The distinct cards among the items, by pool. A card that stands there twice is given separately.
struct CardsFound {
  std::map<uint64_t, Values> by_pool;
  Value repeated;
  bool are_listed = true;
};

CardsFound find_cards(const Store& store, const Values& items);

}  // namespace statesum
