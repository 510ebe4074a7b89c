#pragma once

#include <memory>

#include <functional>
#include "engine/clock_explorer.h"
#include "engine/expander.h"
#include "engine/growth.h"
#include "engine/stage.h"

namespace statesum {

// Finds every state that a source can reach, breadth first, and sorts them into stages.
class Explorer {
 public:
  Explorer(Source& source, std::string_view start, Budget& budget);

  // True once all states are found. False if an open stage has grown past `most_states`; it can then go on.
  bool explore(uint64_t most_states = UINT64_MAX);

  // Explores each clock of at least that many passes as if it could have any number above 0.
  void leave_lengths_open(uint64_t fewest_passes, uint64_t most_states) {
    fewest_open_passes_ = fewest_passes;
    clock_options_.any_length_within = most_states;
  }

  void allow_cyclic_clocks() { clock_options_.allows_cycles = true; }

  // It is called between batches of states, when nothing else uses the source or the table.
  void watch(std::function<void()> watcher) { clock_options_.on_batch = std::move(watcher); }

  // The stages that are finished.
  std::vector<Stage>& stages() { return stages_; }

  // The unfinished open stage as far as its first `most_states` states lead. Whatever goes on from there, in
  // this stage or in later ones, counts as unexplored.
  Stage cut_short(uint64_t most_states) const;
  // Whether some state of the unfinished open stage is about to begin a clock.
  bool is_awaiting_clock() const;

  // The states of the stage that is being explored, or of the last one.
  const StateTable& table() const { return *tables_.back(); }

  // Keeps the table of each stage, which is otherwise freed when the next begins.
  void keep_tables() { keeps_tables_ = true; }
  const StateTable& table(size_t stage) const { return *tables_[stage]; }
  size_t table_count() const { return tables_.size(); }
  void free_tables();

  // Some states of the largest stage so far, even if its table has been freed.
  std::vector<std::string> sample() const;

  // Of the stage that is being explored.
  Growth growth() const;

  // Whether some of the first states of the open stage lie on a cycle, so that runs may be of any length.
  bool has_early_cycle() const;

  bool is_finished() const { return !is_begun_ && handovers_.empty(); }

  uint64_t states_found() const { return states_before_ + (tables_.empty() ? 0 : table().size()); }

 private:
  struct Handover {
    NodeId from;
    std::string state;
  };

  void begin_stage();
  bool explore_open(uint64_t most_states);
  void explore_clock();
  void finish_stage(std::span<const NodeId> last_heads);

  Source& source_;
  Budget& budget_;

  std::vector<Stage> stages_;
  Stage current_;
  std::vector<std::unique_ptr<StateTable>> tables_;
  std::vector<Handover> handovers_;
  uint64_t states_before_ = 0;

  // Of the clock that is being explored.
  Growth growth_by_draws_;
  Growth growth_by_passes_;

  // Of the largest table that has been freed.
  std::vector<std::string> sample_;
  uint64_t sampled_size_ = 0;

  uint64_t fewest_open_passes_ = 0;
  ClockOptions clock_options_;
  bool is_begun_ = false;
  bool keeps_tables_ = false;
};

}  // namespace statesum
