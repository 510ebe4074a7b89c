// Two players on a graph with cycles, by Hoffman and Karp's strategy iteration.
//
// One side fixes its picks, the other finds its best reply as a player against chance, and the first switches
// wherever that gains. That only finds the picks. The value is proved by two replies: the one to the player's
// picks is a lower bound, and the one to the opponent's an upper bound.
#pragma once

#include "chain/decisions/arena.h"

namespace statesum::chain {

// It starts from the guess, which has a pick for each node.
Strategy solve_for_two(const Task& task, Policy guess, Budget& budget);

}  // namespace statesum::chain
