// A player who does not see everything, as one who does.
//
// A *belief* is the chance of each state, given all that the player has seen and picked. It is all of the
// past that matters, so the best play is that of the game whose states are beliefs. Equal beliefs are one
// state.
#pragma once

#include "chain/decisions/decision_problem.h"

namespace statesum {

// The original's nodes keep their numbers, and those from which no decision can follow keep their edges.
// After them comes the start. Each belief is a decision, whose options lead to a chance node of their own.
struct BeliefGame {
  Graph graph;
  std::vector<Owner> owners;
  std::vector<Quantity> weights;  // by label
  std::vector<Quantity> rewards;
  NodeId start = 0;

  std::vector<NodeId> examples;  // by node from the start on: for a belief, one of its states
  bool has_doubt = false;        // some belief has several states

  NodeId example_of(NodeId belief) const { return examples[belief - start]; }
};

// `sights` is by node: deciding nodes that look the same have the same number, and as many options. There is
// one player. Gives nothing if a decision lies on a cycle.
std::optional<BeliefGame> game_of_beliefs(const DecisionProblem& problem, std::span<const uint32_t> sights,
                                          Budget& budget);

}  // namespace statesum
