// A list whose slots are interchangeable, as in `seen[birthday] += 1`.
//
// A list of equal items is the same under every permutation of its indexes, so tokens may index it. From then
// on a token's slot is at its serial, and the list is scrambled. A state has the slots of the live tokens in
// their order, and the others sorted. Any other change of the list throws WrongGuess, as does a second such
// list for one domain.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

Value read_slot(Runtime& runtime, Value list, Value token);
void write_slot(Runtime& runtime, Value list, Value token, Value item);

// The items of the run's list for that domain, or null.
const Values* slots_of(Store& store, Value domain);

// As a state is written. `numbers` has for each serial its new one plus 1, or 0 if that token is dead.
void rename_slots(Store& store, Object& list, std::span<const uint32_t> numbers);

}  // namespace statesum
