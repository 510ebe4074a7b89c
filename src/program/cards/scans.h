// A list that is read from its front, as its cards are turned.
//
// The guess is that an item is not read again once it lies more than a few places before the first face-down
// card. A state then has a mark in its place, so a scan holds only a window. Each mark that is read widens
// the window for all that the same place deals, until nothing is forgotten.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

// For a list or a tuple that is about to be written into a state.
void forget_scanned_items(const Runtime& runtime, Object& list);

// A Type::spent holds the place that dealt the list's cards.
const Undecided& spent_kind();

}  // namespace statesum
