// A game without cycles whose states are too many to list, explored in the factors of
// chain/decisions/factored.h.
#pragma once

#include "process/games/late_total.h"
#include "process/games/rules.h"
#include "process/games/turns.h"

namespace statesum {

class LargeGame {
 public:
  // The plain exploration gets this far first, unless it has no patience.
  static constexpr uint64_t kStatesToWaitFor = 1 << 15;

  static bool may_serve(Experiment& instance, const Query& query);

  // The exploration has begun, and has met a decision.
  LargeGame(Exploration& exploration, const Query& query)
      : exploration_(exploration), machine_(exploration.instance().machine()), query_(query) {}

  // False if the game has no factors, or has cycles or `sees=`. The exploration then starts again.
  bool explore();

  Totals solve(const Arithmetic& arithmetic) const;
  Work work() const;

 private:
  void begin();
  void scout();
  bool find_states();
  void withdraw(const WrongGuess& guess);

  uint32_t expand(std::string_view state, LabelId entered_by, bool takes_turns);
  bool is_read_late(const WrongGuess& guess, std::string_view state, LabelId entered_by);
  Owner owner_of_expanded();
  void add_edges(Graph& graph);
  void read_totals();
  std::vector<Shift> shifts();

  Exploration& exploration_;
  Machine& machine_;
  const Query& query_;
  std::vector<CounterRule> plain_rules_;

  // These begin anew with each withdrawn guess.
  std::unique_ptr<Summaries> summaries_;
  std::optional<ProcessSource> source_;
  std::optional<Turns> turns_;
  std::optional<LateTotal> total_;
  std::optional<StateTable> states_;
  std::vector<LabelId> entered_by_;  // by node
  Transitions out_;

  Stage stage_;
  std::vector<Owner> owners_;
  Factors factors_;
  Payoffs payoffs_;
};

}  // namespace statesum
