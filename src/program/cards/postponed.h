// Draws that go straight into a list, and are only made when they are read.
//
// If all the options of a draw lead to one state but for the item that a list has just gained, then one state
// with a face-down card in that place stands for them all. That is no guess, and it does not matter which
// code made the item; process/shortcuts/postponed_draws.h finds such draws.
//
// The card is the only one of its pool. That holds a constant of value, chance, value, chance..., unless it
// gives tokens; see token_pools.h. In a table, all the cards of one draw share a pool.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

// A card that is each of the distinct constants by its chance.
Value postpone(Runtime& runtime, const Values& values, const Values& chances, Site site);

// Another card of the one pool for these options: such a constant, or a range with the step 1.
Value postpone_in_common(Store& store, Value options, Site site);

// The draw lists the items, or else they count up from `draw.step`.
void offer_postponed(Store& store, Value card, Draw& draw);

}  // namespace statesum
