// A *shift rule* gives the edges of every state in a box: those that differ from one traced state only in
// some integers of the bottom frame. Each successor is that of the traced state, with its integers moved
// along. See program/machine/shift_trace.h.
#pragma once

#include <deque>
#include <unordered_map>

#include "engine/source.h"
#include "process/states/state_codec.h"
#include "program/machine/shift_trace.h"

namespace statesum {

// A state's bytes, taken apart around the values in its bottom frame.
struct SplitState {
  static constexpr size_t kMostValues = 32;

  Site site = 0;
  std::string_view before;
  std::span<const LiveRegister> fields;
  std::array<Value, kMostValues> values;  // by field
  std::string_view after;

  // For a state that is no end. False if it has too many values.
  bool read(std::string_view state, size_t header_size, StateCodec& codec);
};

// By field of the successor's bottom frame. It is empty if nothing moves.
using Motions = std::vector<Motion>;

class ShiftRule {
 public:
  ShiftRule(const SplitState& traced, const ShiftTrace& trace);

  // For an edge of the traced state. `split` is the successor's, unless nothing moves.
  void add_edge(std::string_view successor, LabelId label, const Motions& motions, const SplitState& split,
                const SplitState& traced);

  // A bit for each value of which the box holds only one.
  uint32_t pinned() const { return pinned_; }
  size_t bytes() const;

  bool covers(const SplitState& state) const;
  void apply(const SplitState& state, Transitions& out) const;

 private:
  static constexpr size_t kShortText = 8;

  // The bits of the values in the box.
  struct Range {
    uint64_t lowest;
    uint64_t steps;
  };

  // Up to kShortText fixed bytes, and then the value with the bits `offset + slope * (those of a value of the
  // state)`, unless the slope is 0.
  struct Piece {
    std::array<char, kShortText> text{};
    uint8_t text_size = 0;
    Motion motion;
    bool ends_edge = false;
    LabelId label = 0;
    uint64_t offset = 0;
  };

  Piece& open_piece();
  void add_text(std::string_view text);

  std::string before_;
  std::string after_;
  std::vector<Range> ranges_;
  uint32_t pinned_ = 0;
  std::vector<Piece> pieces_;
};

// Finds the rule for a state, and judges whether a new trace is likely to pay.
class ShiftRules {
 public:
  // Null if none covers it.
  const ShiftRule* find(const SplitState& state);

  // For a state without a rule. It gives none if the state is not worth tracing.
  std::vector<ShiftTrace::Coordinate> coordinates_to_trace(const SplitState& state);

  void add(const SplitState& traced, ShiftRule rule);

 private:
  struct Seen {
    int64_t lowest = INT64_MAX;
    int64_t highest = INT64_MIN;
  };

  // What is known of the states at one site.
  struct SiteProfile {
    const ShiftRule* last = nullptr;
    std::vector<uint32_t> pinnings;  // those of its rules
    std::vector<Seen> seen;          // by field
    int64_t spent = 0;               // on traces, less what their rules have saved
  };

  SiteProfile& profile_of(const SplitState& state);
  const ShiftRule* search(SiteProfile& profile, const SplitState& state);

  std::vector<SiteProfile> profiles_;  // by site
  std::deque<ShiftRule> rules_;
  std::unordered_map<uint64_t, std::vector<const ShiftRule*>> by_pinned_values_;  // by their hash
  size_t bytes_ = 0;
  uint64_t misses_ = 0;
};

}  // namespace statesum
