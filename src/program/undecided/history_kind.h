// Histories as a kind of undecided value; see history.h.
#pragma once

#include "program/operations/undecided.h"

namespace statesum {

const Undecided& history_kind();

}  // namespace statesum
