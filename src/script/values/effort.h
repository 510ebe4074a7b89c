// What a script may spend on each of its estimates, and how they are to be had.
#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include "base/budget.h"
#include "program/model/experiment.h"
#include "program/model/method.h"

namespace statesum::script {

class Effort {
 public:
  // For a question: all is paid from its budget, and nothing is simulated.
  Effort(Budget& budget, Shortcuts allowed) : shortcuts(allowed), budget_(budget) {}

  // The others get limits of their own, from these.
  std::optional<Limits> limits;
  Shortcuts shortcuts;
  bool tries_exactly = true;
  bool accepts_bounds = false;
  double tolerance = 1e-9;
  uint64_t seed = 0;
  std::optional<uint64_t> trials;  // of each simulation

  bool may_simulate() const { return limits.has_value(); }
  double seconds() const { return limits ? limits->seconds.value_or(HUGE_VAL) : HUGE_VAL; }

  // The passes of a sweep tend to grow, so each one that runs out of time leaves less to the next at that
  // place.
  std::shared_ptr<Budget> budget_for(Span place);
  std::shared_ptr<Budget> budget_for_simulation() { return budget_of(2 * seconds()); }
  // Gives why there is no exact answer, in a few words, or "" if that has been said of the place before.
  std::string note_failure(Span place, const Failure& failure);

  // Likewise, so that many simulations take only a few times as long as one.
  double seconds_to_simulate();

  // Exactly if that can be had and is wanted, and otherwise in bounds. Throws a Failure.
  Totals solve(Experiment& experiment, Query query);
  // Of all that it has solved.
  double states() const { return states_; }

 private:
  std::shared_ptr<Budget> budget_of(double seconds);

  Budget& budget_;
  std::map<uint32_t, int> failures_;
  int simulations_ = 0;
  double states_ = 0;
};

// Whether CPython would raise it too. Any other only says that statesum has no exact answer.
inline bool is_raised(const Failure& failure) {
  return failure.kind() == Failure::Kind::fault && !failure.exception().empty();
}

}  // namespace statesum::script
