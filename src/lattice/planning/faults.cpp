#include "lattice/planning/faults.h"

#include "base/text.h"
#include "lattice/planning/plan.h"
#include "lattice/terms/calls.h"
#include "lattice/terms/declined.h"
#include "program/values/printing.h"

namespace statesum::lattice {
namespace {

constexpr size_t kMostVariables = 8;

using Conditions = std::vector<Trace::Condition>;

// A value that the term has on some run that meets the conditions, if there is such a run.
std::optional<Value> example(Trace& trace, const Conditions& conditions, Value term) {
  Plan plan(trace, conditions, std::nullopt);
  plan.ask_distribution(term);
  const std::vector<WeighedOutcome> outcomes = plan.distribution(plan.sweep(Arithmetic::modular(2)));
  return outcomes.empty() ? std::nullopt : std::optional(outcomes[0].outcome);
}

// Each variable is pinned to its value before the next is looked at, so that one run has them all.
std::string describe_run(Trace& trace, Conditions conditions, const std::vector<Trace::Variable>& variables) {
  std::vector<std::string> shown;
  for (const auto& [name, term] : variables) {
    if (shown.size() == kMostVariables) break;
    try {
      const Value value = is_term(term) ? *example(trace, conditions, term) : term;
      shown.push_back(name + " = " + brief(trace.terms.store(), value));
      conditions.push_back({test_option(trace.terms, term, value)});
    } catch (const Declined&) {
      break;
    }
  }
  return shown.empty() ? "" : "on a run where " + joined(shown, ", ");
}

}  // namespace

std::optional<Failure> find_fault(Trace& trace) {
  for (const Trace::Fault& fault : trace.faults) {
    Conditions conditions(trace.conditions.begin(),
                          trace.conditions.begin() + static_cast<ptrdiff_t>(fault.conditions_before));
    conditions.push_back({fault.condition, trace.board_span});
    if (!example(trace, conditions, kTrue)) continue;
    return Failure(fault.failure).note(describe_run(trace, std::move(conditions), fault.variables));
  }
  return std::nullopt;
}

}  // namespace statesum::lattice
