#include "process/explore/process_source.h"

#include "process/shortcuts/class_draws.h"
#include "process/shortcuts/interval_draws.h"
#include "process/shortcuts/lane_expansion.h"
#include "process/shortcuts/postponed_draws.h"
#include "process/shortcuts/shift_expansion.h"
#include "process/states/positions.h"
#include "process/steps/indifference.h"

namespace statesum {

// This is the list of all the ways to expand a state, in the order in which they are tried.
ProcessSource::ProcessSource(Machine& machine, Summaries* summaries, const Options& options)
    : orders_states_(options.with_shortcuts),
      successors_(machine, options.with_counters),
      clocks_(machine, options.with_clocks),
      stepper_(machine, successors_, clocks_, options.outcome_of) {
  const Shortcuts shortcuts = machine.runtime().shortcuts;
  if (options.with_windows && shortcuts.has(Shortcut::windows)) windows_ = &stepper_.add<Windows>();
  stepper_.add<IndifferentDraws>();
  PostponedDraws& postponed = stepper_.add<PostponedDraws>();
  token_draws_ = &stepper_.add<TokenDraws>();
  if (shortcuts.has(Shortcut::intervals)) stepper_.add<IntervalDraws>();
  if (shortcuts.has(Shortcut::classes)) stepper_.add<ClassDraws>();
  if (options.with_shortcuts && shortcuts.has(Shortcut::shift_rules)) stepper_.add<ShiftExpansion>();
  if (options.with_shortcuts && shortcuts.has(Shortcut::lanes)) stepper_.add<LaneExpansion>();
  if (summaries != nullptr) stepper_.add<SummarizedCalls>(*summaries, postponed);
}

void ProcessSource::expand(std::span<const std::string_view> states, Transitions& out) {
  successors_.begin_batch(out);
  while (!states.empty() && !successors_.is_full()) states = states.subspan(stepper_.expand(states));
}

std::vector<uint64_t> ProcessSource::positions(const StateTable& states) const {
  return orders_states_ ? positions_of(states) : std::vector<uint64_t>();
}

}  // namespace statesum
