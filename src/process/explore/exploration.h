// Explores a model's states, and starts again whenever one of the guesses in guesses.h turns out wrong.
#pragma once

#include <memory>

#include "engine/explorer.h"
#include "process/explore/process_source.h"
#include "process/shortcuts/summaries.h"
#include "program/model/experiment.h"
#include "program/model/method.h"

namespace statesum {

class Exploration {
 public:
  // Without a query, any outcome will do.
  Exploration(Experiment& instance, const Query* query, Measure measure, bool keeps_tables);
  ~Exploration();

  // True once all states are found. False if an open stage has grown past `most_states`; it can then go on.
  bool explore(uint64_t most_states = UINT64_MAX);

  // What it has cost since it last began.
  struct Effort {
    uint64_t states;   // 0 at a draw, where another thread may be counting them
    uint64_t options;  // that were followed one by one
    uint64_t width;    // of the draw that is about to be, or 0 between two batches of states
  };

  // The watcher may throw, after which the exploration must start again.
  void watch_effort(std::function<void(Effort)> watcher) { on_effort_ = std::move(watcher); }

  // With this, the end of a run may divide by a counter; see sums/divisors.h.
  void measure_divisors_by(bool (*measure)(Exploration&)) { measure_divisor_ = measure; }

  // Before it begins: see Explorer.
  void leave_lengths_open(uint64_t fewest_passes, uint64_t most_states) {
    open_lengths_ = {fewest_passes, most_states};
  }

  // Explores for another query from now on, and gives the one before.
  const Query* ask_instead(const Query* query);

  // Each starts the exploration again.
  void withdraw(const WrongGuess& guess);
  void set_rule(CounterId counter, CounterRule rule);
  void do_without_clocks();
  void restart();

  // Sets the machine to where all runs are still one. `explore` does so itself.
  void begin_run();

  Experiment& instance() const { return instance_; }
  Store& store() const { return instance_.store(); }
  Explorer& explorer() const { return *explorer_; }
  ProcessSource& source() const { return *source_; }
  const Summaries& summaries() const { return *summaries_; }

  Work work() const;

  // False between a restart and the next `explore`.
  bool has_begun() const { return explorer_ != nullptr; }

  // Adds to a failure for time or memory what the states say of its cause. `explore` does so itself.
  void diagnose(Failure& failure);

  // What the states say of their cost is lost in a restart. This keeps it, in case the time runs out before
  // as many are found again.
  void keep_diagnosis();

  // What the run was multiplied by before the first state.
  Value first_weight() const { return first_weight_; }

  // A run's result as a constant, once it is checked against the query.
  Value outcome_of(Value result, Span place);

  // Where the first run with this outcome returned it.
  Span place_of_outcome(Value outcome) const;

 private:
  bool takes(Shortcut shortcut) const { return machine_.runtime().shortcuts.has(shortcut); }
  void run_to_first_stop();
  void begin();
  void look_ahead();
  bool is_time_for_boldness();
  bool has_bold_guesses() const;
  void report_effort(uint64_t width) const;

  void thaw(std::span<const uint32_t> objects);
  void note_outlook();
  void warn_of_growth();

  Experiment& instance_;
  Machine& machine_;
  Guesses& guesses_;
  const Query* query_;
  bool keeps_tables_;
  bool with_clocks_;
  bool with_cyclic_clocks_;
  bool (*measure_divisor_)(Exploration&) = nullptr;
  bool divides_by_random_total_ = false;
  uint64_t states_for_boldness_ = kStatesForBoldness;
  bool is_large_ = false;  // the states have been many, so each start is scouted
  std::function<void(Effort)> on_effort_;
  uint64_t states_at_last_look_ = 0;
  uint64_t size_at_last_outlook_ = 0;  // at their growth
  std::optional<std::pair<uint64_t, uint64_t>> open_lengths_;

  // The run as it was before anything branched. Its objects are the base of the heap.
  Stack first_stack_;
  Value first_weight_;
  std::string start_;

  std::optional<Failure> kept_diagnosis_;
  uint64_t states_diagnosed_ = 0;

  std::unique_ptr<Summaries> summaries_;
  std::unique_ptr<ProcessSource> source_;
  std::unique_ptr<Explorer> explorer_;
  std::unordered_map<uint64_t, Span> outcome_places_;
  Value last_outcome_;
};

// The objects of the heap's base that no two runs can share.
std::vector<uint32_t> unfit_to_freeze(Machine& machine);

std::vector<const Stage*> stages_of(const Exploration& exploration);

}  // namespace statesum
