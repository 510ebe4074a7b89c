// What a model with `decide` may do, and how its runs are scored.
#pragma once

#include "chain/decisions/decision_problem.h"
#include "process/explore/exploration.h"

namespace statesum {

// Throws a Failure if the exploration has met a `decide` that the question or the model does not allow.
void check_decisions(Exploration& exploration, const Query& query);

struct Payoffs {
  std::vector<Quantity> weights;  // by label
  std::vector<Quantity> rewards;
  std::vector<EndValue> ends;

  // The graph starts at node 0.
  DecisionProblem problem(const Graph& graph, std::span<const Owner> owners, const Query& query) const;
};

// A player needs each edge's reward at once, so every counter must be worth the same however the run goes on.
// Throws WrongGuess for one that is not.
Payoffs payoffs_of(Exploration& exploration, const Stage& stage, const Labels& labels);

// Throws NeedsBounds unless the arithmetic can hold all the numbers.
void expect_fit(std::span<const Quantity> numbers, const Arithmetic& arithmetic);
void expect_fit(const Payoffs& payoffs, const Arithmetic& arithmetic);

inline Owner owner_for(int player) {
  return player == 0 ? Owner::player : Owner::opponent;
}

inline Totals totals_of_game(const Quantity& value) {
  return {.kept = 1, .successes = value, .parts = {{value, 0}}};
}

}  // namespace statesum
