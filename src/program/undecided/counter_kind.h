// Counters and the open length as a kind of undecided value; see linear.h and open_length.h.
#pragma once

#include "program/operations/undecided.h"

namespace statesum {

const Undecided& counter_kind();

}  // namespace statesum
