// A player against chance, who may be able to stall.
#pragma once

#include "chain/decisions/arena.h"

namespace statesum::chain {

// The arena has no opponent.
Strategy solve_for_one(const Task& task, Budget& budget);

}  // namespace statesum::chain
