// A graph of choices and chances, and the form of its solution.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "engine/graph.h"
#include "numbers/arithmetic.h"

namespace statesum {

// Who picks the edge that leaves a node. The opponent has the opposite of the player's aim.
enum class Owner : uint8_t { chance, player, opponent };

constexpr Owner other_side(Owner owner) {
  return owner == Owner::chance ? owner : owner == Owner::player ? Owner::opponent : Owner::player;
}

struct EndValue {
  NodeId node;
  Quantity value;
};

// A run scores the rewards of its edges, plus the value of the node without edges at which it ends.
// Numbers are exact, or bounds where a real was involved and the arithmetic is bounded.
struct DecisionProblem {
  enum class Endless {
    scores_zero,  // there must be no rewards, and with two players the ends must have one sign

    // A strategy that may never end scores +inf or -inf if the rewards of all its endless runs tend there.
    // Otherwise it does not compete.
    follows_rewards,
  };

  const Graph& graph;

  // By node. The edges of a node that decides are its options, and have weight 1. The weights of any other
  // node's edges are positive, and add up to 1.
  std::span<const Owner> owners;

  std::span<const Quantity> weights;  // by label
  std::span<const Quantity> rewards;  // by label, of any sign
  std::span<const EndValue> ends;     // an end that is not listed is worth 0
  NodeId start = 0;
  bool maximize = true;
  Endless endless = Endless::follows_rewards;
  bool keeps_values = false;
};

struct Strategy {
  static constexpr uint32_t kNoPick = ~uint32_t{0};

  // Exact, infinite or of the arithmetic's kind. Nothing if no strategy competes.
  std::optional<Quantity> value;

  // For each node that decides and has a finite value, the place of its best edge among its edges. Of options
  // that tie, or that bounds cannot tell apart, it is the first unless the run might then never end.
  std::vector<uint32_t> picks;

  // Of each node, like `value`, if the problem keeps them.
  std::vector<std::optional<Quantity>> values;

  // There is no value, since two players can hold a run up, and it matters which of them gives in.
  bool is_deadlocked = false;
};

}  // namespace statesum
