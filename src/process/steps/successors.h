// Writes the edges that leave a state, and the states that they lead to.
#pragma once

#include <optional>
#include <string>

#include "engine/source.h"
#include "process/states/header.h"
#include "process/states/labels.h"
#include "program/analysis/places.h"

namespace statesum {

// Keeps notes of its own beside the machine's run, for as long as one state is expanded.
class Follower {
 public:
  virtual ~Follower() = default;

  // Each goes with the same step of a Snapshot.
  virtual void save() = 0;
  virtual void restore() = 0;

  // The machine's state is about to be written, which may change the run.
  virtual void note_state() = 0;

  // It adds the edge itself.
  virtual void add_edge(LabelId label, bool is_option) = 0;

  // Something has read registers that no instruction shows.
  virtual void note_hidden_reads() = 0;
};

class Successors {
 public:
  Successors(Machine& machine, bool with_counters)
      : machine_(machine), with_counters_(with_counters), codec_(machine), labels_(machine.store()) {}

  StateCodec& codec() { return codec_; }
  Labels& labels() { return labels_; }
  bool has_counters() const { return with_counters_; }

  // Null unless a state is being traced.
  Follower* follower = nullptr;

  // The state that the machine is in. A start must keep its counters in it, since no edge leads there.
  std::string state_now(bool with_counters);

  // Sets the machine to a state that is not an end.
  void load(std::string_view state);

  // A batch is a run of states, each with its edges. It ends once it is full, so that it stays in the cache.
  void begin_batch(Transitions& out) {
    out_ = &out;
    first_edge_ = out.size();
    repeats_ = 0;
  }
  bool is_full() const { return out_->size() >= kFullBatch; }
  Transitions& out() const { return *out_; }

  // Of the state that is being expanded.
  size_t first_edge() const { return first_edge_; }

  void finish_state() {
    close_repeats();
    out_->finish_state();
    first_edge_ = out_->size();
  }

  // Each adds an edge with the run's weight. Without a place, it is the one that the codec finds.
  void add_state(std::optional<Place> place, bool is_option);
  void add_clock_entry(uint64_t passes, bool is_option);
  void add_window(unsigned char kind, Operand score);
  void add_end(Value outcome, bool is_option);

  // For a successor whose bytes have been written to `out`.
  void add_edge(const std::vector<SlotInput>& slots, bool is_option);

  // Neighboring options often end alike, and then share an edge.
  void add_or_repeat(LabelId label) {
    const size_t last = out_->size() - 1;
    if (out_->size() > first_edge_ && out_->label(last) == label &&
        same_bytes(out_->successor(last), out_->pending())) {
      out_->discard_pending();
      ++repeats_;
    } else {
      add_apart(label);
    }
  }

  void add_apart(LabelId label) {
    close_repeats();
    out_->add(label);
  }

  void close_repeats() {
    if (repeats_ > 0) merge_repeats();
  }

 private:
  static constexpr size_t kFullBatch = 2048;

  void write_state(std::optional<Place> place, unsigned char kind = kPlain, Operand pinned = kNoOperand);
  void merge_repeats();

  Machine& machine_;
  bool with_counters_;
  StateCodec codec_;
  Labels labels_;

  Transitions* out_ = nullptr;
  size_t first_edge_ = 0;
  int64_t repeats_ = 0;  // how many more equal edges the last one stands for
};

}  // namespace statesum
