// The table of all kinds of undecided value; see operations/undecided.h.
#pragma once

#include "program/operations/undecided.h"

namespace statesum {

const UndecidedKinds& undecided_kinds();

}  // namespace statesum
