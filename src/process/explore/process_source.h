// A program as a source of states. A state is a run that is about to draw.
#pragma once

#include "engine/source.h"
#include "process/shortcuts/summaries.h"
#include "process/shortcuts/token_draws.h"
#include "process/shortcuts/windows.h"

namespace statesum {

class ProcessSource : public Source {
 public:
  struct Options {
    bool with_counters = true;
    bool with_clocks = true;
    bool with_windows = true;
    bool with_shortcuts = true;  // shift rules and lanes
    Stepper::OutcomeOf outcome_of;
  };

  // `summaries` may be null.
  ProcessSource(Machine& machine, Summaries* summaries, const Options& options);

  void expand(std::span<const std::string_view> states, Transitions& out) override;
  std::vector<uint64_t> positions(const StateTable& states) const override;

  // As in Successors and Stepper.
  std::string state_now(bool with_counters = false) { return successors_.state_now(with_counters); }
  void load(std::string_view state) { successors_.load(state); }
  Stop run_on(bool wants_options = true) { return stepper_.run_on(wants_options); }

  Dice*& scout() { return stepper_.scout; }
  std::function<void(uint64_t)>& on_branching() { return stepper_.on_branching; }
  Stepper& stepper() { return stepper_; }
  Labels& labels() { return successors_.labels(); }
  TokenDraws& token_draws() const { return *token_draws_; }

  // What the exploration has met.
  const std::set<Site>& clocks() const { return clocks_.sites(); }
  uint64_t longest_clock() const { return clocks_.longest(); }
  std::set<Site> windows() const { return windows_ != nullptr ? windows_->sites() : std::set<Site>(); }
  const Stepper::Decisions& decisions() const { return stepper_.decisions(); }
  uint64_t widest_range() const { return stepper_.widest_range(); }
  uint64_t options_followed() const { return stepper_.options_followed(); }
  Stepper::WidestDraw widest_draw() const { return stepper_.widest_draw(); }

 private:
  bool orders_states_;
  Successors successors_;
  Clocks clocks_;
  Stepper stepper_;

  // Among the stepper's expansions.
  Windows* windows_ = nullptr;
  TokenDraws* token_draws_ = nullptr;
};

}  // namespace statesum
