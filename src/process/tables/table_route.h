// Watches an exploration, and takes over with a table where the states form long rows.
//
// A table is tried once the states are many or the draws wide. Its rows may be mostly empty, so a large one
// is only filled after the machine has spent a share of what that would cost, and has not finished.
#pragma once

#include "process/tables/table_totals.h"

namespace statesum::tables {

// What the exploration throws when the route wants `take_turn` to be called.
struct TurnWanted {};

class TableRoute : Pinned {
 public:
  static bool may_serve(Experiment& instance, const Query& query);

  TableRoute(Exploration& exploration, const Query& query);
  ~TableRoute() { exploration_.watch_effort(nullptr); }

  // Afterwards the table is chosen, or the exploration starts again.
  void take_turn();

  bool is_chosen() const { return is_chosen_; }

  // Once it is. See Method.
  Totals solve(const Arithmetic& arithmetic);
  Work work() const { return {"a table", totals_->schedule().cells}; }

  // Plans a table as a question would, if the states are many. The exploration starts again for it.
  static std::optional<Passage> explain(Exploration& exploration);

 private:
  void watch(Exploration::Effort effort);
  uint64_t scale_of_round() const;
  bool wants_attempt(Exploration::Effort effort);
  bool tries_wide_draws() { return !std::exchange(tried_.wide_draws, true); }
  bool take_contrast(Value form);
  void show_promise(bool is_near_end) const;
  void attempt();
  bool plan();
  void diagnose(Failure& failure) const;
  std::string name_of_axis() const;
  std::string size_of_table() const;

  Exploration& exploration_;
  Guesses& guesses_;
  const Query& query_;
  bool is_patient_;
  bool wants_outcomes_ = true;

  Layout layout_;  // of the attempt that is due or last
  int round_ = 0;

  struct Tried {
    std::set<Axis> axes;
    bool contrast = false;
    bool wide_draws = false;
    int attempts = 0;
  } tried_;  // in this round

  Exploration::Effort effort_ = {};
  uint64_t next_look_ = 0;

  std::optional<TableTotals> totals_;
  std::string obstacle_;  // of the last attempt that failed
  double effort_to_wait_ = 0;
  bool is_chosen_ = false;
};

}  // namespace statesum::tables
