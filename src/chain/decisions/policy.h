// Finding, evaluating and improving the policies of a game. `rewards` are by edge, and stand in for its own.
#pragma once

#include <optional>

#include "chain/decisions/game.h"

namespace statesum::chain {

// A policy that ends, and is likely to be good.
Policy first_policy(const Game& game, Budget& budget);

// Each node's value, or nothing if the policy may never end.
std::optional<Vector> evaluate_policy(const Game& game, const Vector& rewards, const Policy& policy,
                                      const Arithmetic& arithmetic, Budget& budget);

// Switches options until none is provably better. The policy must end. If a switch makes it endless, the runs
// that it traps gain on average, and the result is nothing.
std::optional<Solution> improve_policy(const Game& game, const Vector& rewards, Policy policy,
                                       const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::chain
