// The seam between a front end and the engine: a source says what can follow each state.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/buffer.h"
#include "engine/graph.h"
#include "engine/state_table.h"

namespace statesum {

// A state is a string of bytes. The first is its Place, and the rest are the source's own.
//
// A *clock* is a loop whose passes are all alike. The engine counts its passes, so that the count is not part
// of the state, and one graph serves every pass. Only one clock runs at a time.
enum class Place : char {
  open,
  end,          // the run is over; it is never expanded
  clock_entry,  // a clock is about to begin; the last 8 bytes are its number of passes
  clock_head,   // the same state without those bytes, or one at which a later pass begins
  clock_body,
  clock_over,  // a head, once the passes are used up
};

constexpr uint64_t kEndlessPasses = ~uint64_t{0};

inline Place place_of(std::string_view state) {
  return static_cast<Place>(state[0]);
}

// The successors of a batch of states.
class Transitions {
 public:
  struct Item {
    uint64_t end;  // of its bytes
    LabelId label;
    uint32_t hash = 0;
  };

  // The successor is written at the end of these, and then added.
  Buffer<char>& bytes() { return bytes_; }
  void add(LabelId label) { add(label, bytes_.size()); }
  void add(LabelId label, uint64_t end_of_bytes) { items_.push_back({end_of_bytes, label}); }
  void finish_state() { state_ends_.push_back(items_.size()); }

  size_t size() const { return items_.size(); }
  size_t state_count() const { return state_ends_.size(); }
  size_t end_of_state(size_t state) const { return state_ends_[state]; }

  LabelId& label(size_t index) { return items_[index].label; }
  LabelId label(size_t index) const { return items_[index].label; }
  std::string_view successor(size_t index) const {
    const uint64_t start = index == 0 ? 0 : items_[index - 1].end;
    return {bytes_.data() + start, items_[index].end - start};
  }

  // `hash` is valid after this, which is done apart from the source's work so that the loop is tight.
  void find_hashes() {
    uint64_t start = 0;
    for (Item& item : items_) {
      item.hash = StateTable::hash({bytes_.data() + start, item.end - start});
      start = item.end;
    }
  }
  uint32_t hash(size_t index) const { return items_[index].hash; }

  // What has been written since the last `add`.
  std::string_view pending() const {
    const uint64_t start = items_.empty() ? 0 : items_.back().end;
    return {bytes_.data() + start, bytes_.size() - start};
  }
  void discard_pending() { bytes_.truncate(bytes_.size() - pending().size()); }

  void clear() {
    bytes_.clear();
    items_.clear();
    state_ends_.clear();
  }

 private:
  Buffer<char> bytes_;
  Buffer<Item> items_;
  Buffer<uint64_t> state_ends_;
};

class Source {
 public:
  virtual ~Source() = default;

  // Adds the successors of the first states, each followed by `finish_state`. It does at least one state, and
  // may stop once the batch is large. Labels mean nothing to the engine.
  virtual void expand(std::span<const std::string_view> states, Transitions& out) = 0;

  // A number for each state of a clock, or none at all. It is only a hint: stepping is faster if states that
  // are next to each other in this order have successors that are too.
  virtual std::vector<uint64_t> positions(const StateTable& /*states*/) const { return {}; }
};

}  // namespace statesum
