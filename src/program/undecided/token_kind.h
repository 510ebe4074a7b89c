// Tokens as a kind of undecided value; see values/tokens.h.
#pragma once

#include "program/operations/undecided.h"

namespace statesum {

const Undecided& token_kind();

}  // namespace statesum
