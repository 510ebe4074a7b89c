// A wide draw of integers that is only compared with numbers, as in `randint(1, 10**9) <= 7`.
//
// It is a card whose pool holds the interval that it is known to lie in. A comparison draws which side it is
// on. Any other use draws it from what is left, or withdraws the guess if that is still the whole.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

// From `first` up to but without `end`, which are small.
Value make_interval(Store& store, Value first, Value end, Site site);

// Of `card ? number`. Gives a boolean or kDraws.
Value compare_interval(Runtime& runtime, Comparison comparison, Value card, Value number);

void offer_interval(Runtime& runtime, Value card);
void take_from_interval(Store& store, const Draw& draw, uint64_t option, Settlement& result);

}  // namespace statesum
