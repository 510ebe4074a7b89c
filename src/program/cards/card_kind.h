// Face-down cards as a kind of undecided value; see cards.h.
#pragma once

#include "program/operations/undecided.h"

namespace statesum {

const Undecided& card_kind();

// The bold guesses give a pool its form: as it is dealt, or for one from before the first state, as it is
// written.
void prepare_pool(Runtime& runtime, Object& pool);

}  // namespace statesum
