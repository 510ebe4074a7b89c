// A shuffle of distinct numbers that are only compared: with each other, and with a few constants.
//
// The constants cut the deck into *segments*. A card that is first compared draws its segment, by how many
// unseen cards each has. Among the k cards of that segment seen so far it is then as likely to lie in any of
// the k + 1 *slots*. That is all that a state knows of it: never its value. So the best of k candidates is
// one state, where it could be any of n.
//
// The latest card is *pending*: it has a range of slots, which each comparison narrows. If it is dropped
// without having been compared with all, its slot need only be drawn as far as it moves a card that is held.
// Any other use of a card withdraws the guess, and a new constant starts the exploration again.
#pragma once

#include "program/operations/runtime.h"
#include "program/values/card_handles.h"

namespace statesum {

// For a listed pool. False unless it holds distinct numbers, and its place has not needed their values.
bool turn_into_ranks(Runtime& runtime, Object& pool);

constexpr uint32_t kRankedBit = 1U << (kSerialBits - 1);

// Whether the card has been compared. Its serial then says where it stands, and is not renamed.
inline bool is_ranked(Value card) {
  return (serial_of(card) & kRankedBit) != 0;
}

// The other is a number, or a card of the same pool. Gives a boolean or kDraws.
Value compare_ranks(Runtime& runtime, Comparison comparison, Value card, Value other);

void take_rank(Store& store, const Draw& draw, uint64_t option, Settlement& result);

}  // namespace statesum
