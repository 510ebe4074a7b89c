// Puts a clock's states in the order of their variables, so that those on a regular lattice form runs.
#pragma once

#include <vector>

#include "engine/state_table.h"

namespace statesum {

// See `Source::positions`.
std::vector<uint64_t> positions_of(const StateTable& states);

}  // namespace statesum
