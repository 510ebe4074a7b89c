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

#include "program/draw.h"
#include "program/store.h"

namespace statesum {

// The serial number tells a card from the others. A pool has at most kMostItems < 2^27.
constexpr int kSerialBits = 27;

inline Value make_card(uint64_t pool_index, uint64_t serial) {
  return Value::of(Type::card, pool_index << kSerialBits | serial);
}

inline Value pool_of(Value card) {
  return Value::on_heap(Type::pool, card.payload() >> kSerialBits);
}

inline uint32_t serial_of(Value card) {
  return card.payload() & ((1U << kSerialBits) - 1);
}

// `count` cards from a new pool of these items.
Values deal_cards(Store& store, Values items, size_t count);

size_t pool_size(const Store& store, Value pool);
void append_pool_items(const Store& store, Value pool, Values& out);

// The distinct cards among the items, by pool. A card that stands there twice is given separately.
struct CardsFound {
  std::map<uint64_t, Values> by_pool;
  Value repeated;
};

CardsFound find_cards(const Values& items);

void offer_card(Store& store, Value card, Draw& draw);

// Takes the option's item out of the pool, and gives it.
Value take_card(Store& store, Value card, uint64_t option);

// The cards are distinct, of one pool, and fewer than its items. False if there are too many possible hands.
bool offer_hand(Store& store, ValueSpan cards, Draw& draw);

struct TakenHand {
  Value pool;  // a new one, for the hand's cards alone
  Value chance;
};

TakenHand take_hand(Store& store, const Draw& draw, uint64_t option);

}  // namespace statesum
