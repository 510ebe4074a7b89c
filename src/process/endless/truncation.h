// Decides how far to explore a process whose states may have no end, or be too many to visit.
#pragma once

#include "process/sums/summing.h"

namespace statesum {

// An exploration is cut short only for bounds, and only where
// - the states are proved endless, or
// - floats were asked for, and a drift rule settles everything that is left or the states have become very
// many. The last can hide a fault beyond the cut, which is why it comes so late, and a note says so.
class Truncation {
 public:
  Truncation(Exploration& exploration, const Query& query);

  // Explores to the end, and gives nothing; or gives the last stage, cut short. It also gives nothing, and
  // can go on, once it has looked at `pause_at` states.
  std::optional<CutStage> advance(const Arithmetic& arithmetic, uint64_t pause_at = UINT64_MAX);

  // Takes in the sums over the last cut.
  void learn(const Summed& summed, std::vector<std::string>& notes);

  // True if moving the cut out could narrow the bounds.
  bool refine();

  bool is_cut_short() const { return last_cut_ != Cut::none && unexplored_matters_; }

 private:
  std::optional<CutStage> cut_by_drift();
  CutStage cut_plainly();
  bool find_outcome_range(CutStage& cut, const Values& outcomes) const;
  bool can_bound_unexplored() const;
  bool has_grown_large() const;
  Failure cannot_bound() const;

  Exploration& exploration_;
  const Query& query_;
  bool uses_require_;
  bool uses_weigh_;
  std::optional<Values> literal_outcomes_;  // if the text of the model shows them all
  uint64_t memory_at_start_;

  uint64_t most_explored_;
  uint64_t most_summed_;
  double most_doubt_exponent_;
  std::optional<std::string> growing_;  // the variables, once the states are proved endless

  enum class Cut { none, by_drift, plain } last_cut_ = Cut::none;
  bool unexplored_matters_ = false;
  std::vector<double> log_unexplored_;  // after each cut
};

}  // namespace statesum
