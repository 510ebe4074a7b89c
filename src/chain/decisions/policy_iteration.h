// Howard's policy iteration, with a proof of the upper bound where the values are bounds.
#pragma once

#include <optional>

#include "chain/decisions/game.h"

namespace statesum::chain {

// The best among the strategies that end. Gives nothing if staying for ever gains without bound.
// The arithmetic is exact or bounded.
std::optional<Solution> solve_game(const Game& game, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::chain
