#include "script/values/effort.h"

#include <algorithm>
#include "process/process_method.h"

namespace statesum::script {

std::shared_ptr<Budget> Effort::budget_of(double seconds) {
  if (!limits) return {std::shared_ptr<Budget>(), &budget_};

  Limits own = *limits;
  own.seconds = seconds;
  own.memory = budget_.memory_left() / 4 * 3;
  return std::make_shared<Budget>(std::move(own));
}

std::shared_ptr<Budget> Effort::budget_for(Span place) {
  constexpr double kLeastSeconds = 0.1;
  return budget_of(
      std::max(std::ldexp(seconds(), -2 * failures_[place.begin]), std::min(seconds(), kLeastSeconds)));
}

std::string Effort::note_failure(Span place, const Failure& failure) {
  if (failure.kind() == Failure::Kind::fault) return failure.in_brief();
  if (failures_[place.begin]++ > 0) return "";

  std::string reason = failure.in_brief();
  for (const std::string& note : failure.notes()) reason.append("\n  note: ").append(note);
  return reason;
}

double Effort::seconds_to_simulate() {
  return std::min(seconds() / 2, std::max(4.0 / (2 + simulations_++), 0.05));
}

Totals Effort::solve(Experiment& experiment, Query query) {
  query.accepts_bounds = accepts_bounds;
  query.prefers_speed = may_simulate();
  const std::unique_ptr<Method> method = make_process_method(experiment, &query);
  const auto solve_in = [&](const Arithmetic& arithmetic) {
    Totals totals = method->solve(arithmetic);
    states_ += method->work().states;
    return totals;
  };
  bool wants_speed = accepts_bounds;
  try {
    if (!accepts_bounds) return solve_in(Arithmetic::exact());
  } catch (const NeedsBounds& need) {
    wants_speed = need.is_for_speed;
  }

  try {
    const int needed = static_cast<int>(-std::log2(tolerance));
    const bool is_quick = wants_speed && needed + 10 <= Arithmetic::kMachineBits;
    Totals totals =
        solve_in(Arithmetic::bounded(is_quick ? Arithmetic::kMachineBits : needed + 96, tolerance / 1024));
    // The runs that were left out may add anything to a tally.
    if (!method->notes().empty()) throw too_large("the states have no end");
    return totals;
  } catch (const PrecisionLost&) {
    throw Failure(Failure::Kind::precision, "no bounds could be found");
  }
}

}  // namespace statesum::script
