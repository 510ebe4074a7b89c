// Solves a model in which players decide, once all its states are found.
#pragma once

#include "process/games/policies.h"
#include "process/games/rules.h"

namespace statesum {

class BestPlay {
 public:
  BestPlay(Exploration& exploration, const Query& query) : exploration_(exploration), query_(query) {}

  // It gives nothing if it has withdrawn a guess, and so started the exploration again.
  std::optional<Totals> solve(const Arithmetic& arithmetic);

  // After that.
  std::vector<std::string> notes() const;
  std::vector<PickTable> policy() const;

 private:
  bool prepare();
  bool is_blur_harmless() const;
  DecisionProblem problem() const;
  Span first_place() const { return survey_.decisions[0].place; }

  Exploration& exploration_;
  const Query& query_;
  bool is_prepared_ = false;
  Payoffs payoffs_;
  Survey survey_;
  std::optional<BeliefGame> beliefs_;
  Strategy strategy_;
};

}  // namespace statesum
