// How a Value names a face-down card; see cards/cards.h.
#pragma once

#include "program/values/value.h"

namespace statesum {

// The serial number tells a card from the others. A pool has at most kMostItems < 2^27, and ranks.h has a use
// for the highest bit.
constexpr int kSerialBits = 28;

inline Value make_card(uint64_t pool_index, uint64_t serial) {
  return Value::of(Type::card, pool_index << kSerialBits | serial);
}

inline Value pool_of(Value card) {
  return Value::on_heap(Type::pool, card.payload() >> kSerialBits);
}

inline uint32_t serial_of(Value card) {
  return card.payload() & ((1U << kSerialBits) - 1);
}

// The tag of the constant behind a Type::alike, if its values are the only ones that they equal.
constexpr uint32_t kAllOwnKeys = 1;

}  // namespace statesum
