// A strategy in the user's terms.
#pragma once

#include "chain/decisions/beliefs.h"
#include "process/games/survey.h"
#include "program/model/pick_table.h"

namespace statesum {

struct Play {
  const Survey& survey;
  const DecisionProblem& problem;
  const Strategy& strategy;
  const BeliefGame* beliefs;  // the game that was solved, if some decision is hidden
};

// The names of variables that are enough to find the best picks by, and of which none can be spared. No
// decision is hidden.
std::vector<std::string> variables_used(Store& store, const Play& play);

// A table for each decision and player. They have the options' values if the strategy does.
std::vector<PickTable> policy_of(Store& store, const Play& play);

}  // namespace statesum
