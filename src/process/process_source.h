// A program as a source of states. A state is a run that is about to draw.
#pragma once

#include <functional>
#include <memory>
#include <set>

#include "base/hash.h"
#include "engine/source.h"
#include "process/labels.h"
#include "process/shift_rules.h"
#include "process/snapshot.h"
#include "process/state_codec.h"
#include "program/lanes.h"

namespace statesum {

class Summaries;

class ProcessSource : public Source {
 public:
  struct Options {
    bool with_counters = true;
    bool with_clocks = true;
    bool with_windows = true;
    bool with_shortcuts = true;  // shift rules and lanes

    // Gives the constant that an end keeps of a run's result.
    std::function<Value(Value result, Span place)> outcome_of;
  };

  // `summaries` may be null.
  ProcessSource(Machine& machine, Summaries* summaries, Options options);

  void expand(std::span<const std::string_view> states, Transitions& out) override;
  std::vector<uint64_t> positions(const StateTable& states) const override;

  // The state that the machine is in. A start must keep its counters in it, since no edge leads there.
  std::string state_now(bool with_counters = false);

  // Whether it is a state outside any clock that simply runs on.
  static bool is_plain(std::string_view state) {
    return place_of(state) == Place::open && state[1] == kPlain;
  }

  // See windows.cpp.
  struct Window {
    bool rises;
    int64_t block;
  };

  static std::optional<Window> window_of(std::string_view state);

  // What StateCodec has written, for a state that is no end and begins no clock.
  static std::string_view body_of(std::string_view state) { return state.substr(kHeaderSize); }

  // Sets the machine to a state that is not an end.
  void load(std::string_view state);

  // Runs past the stops at which nothing needs to be done.
  Stop run_on(bool wants_options = true);

  // A draw that gives tokens. Its last option may stand for several values.
  struct TokenDraw {
    Draw draw;
    uint64_t last_values = 1;

    void choose(Machine& machine, uint64_t option) const;
  };

  // For the draw that the machine is at, if tokens can take the place of its values.
  std::optional<TokenDraw> with_tokens(const Draw& draw);

  // Unbound for a run that was dropped.
  static Value outcome_of_end(std::string_view state);

  Labels& labels() { return labels_; }
  const Labels& labels() const { return labels_; }

  // What the exploration has met.
  const std::set<Site>& clocks() const { return clocks_; }
  uint64_t longest_clock() const { return longest_clock_; }
  const std::set<Site>& windows() const { return windows_; }
  const std::set<Site>& decisions() const { return decisions_; }

 private:
  static constexpr size_t kHeaderSize = 2;

  // The second byte of a state. A window's also holds the exponent of its block size.
  enum Kind : unsigned char { kPlain = 0, kRising = 64, kFalling = 128 };

  bool takes(Shortcut shortcut) const { return machine_.runtime().shortcuts.has(shortcut); }

  // process_source.cpp
  void finish_state();
  void expand_state(std::string_view state);
  void expand_loaded(std::string_view state);
  void expand_head();
  void save_run();
  void restore_run();
  void branch();
  bool branch_by_summary();
  void follow(bool is_option = false);
  void follow_return();
  void emit(Stop stop, bool is_option = false);
  void emit_end(Value outcome, bool is_option);
  void write_state(std::optional<Place> place, unsigned char kind = kPlain, Operand pinned = kNoOperand);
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
  void merge_repeats();
  bool starts_clock();
  void check_decision();

  // batches.cpp
  struct FixedDraw {
    std::vector<std::pair<Operand, Value>> arguments;  // those that are in registers
    Values results;
    Values weights;

    std::optional<IntegerStates> states;  // those at this instruction, which may also be a clock's head
    std::vector<std::optional<LabelId>> labels;  // by option, for an edge to a state of plain integers

    bool is_called_with(const Value* registers) const { return !results.empty() && has_arguments(registers); }

    bool has_arguments(const Value* registers) const {
      for (const auto& [reg, value] : arguments) {
        if (registers[reg] != value) return false;
      }
      return true;
    }
  };

  // A state whose successors come from the lanes that begin at `first_lane`.
  struct Batched {
    FixedDraw* draw;
    Lanes::Lane first_lane;
  };

  size_t expand_flat(std::span<const std::string_view> states);
  size_t load_lanes(std::span<const std::string_view> states);
  FixedDraw* draw_of_lane(Lanes::Lane lane, uint32_t first_pc);

  void emit_lanes(const Batched& state);
  bool emit_integers(Lanes::Lane lane, FixedDraw& from, size_t option);
  void emit_lane(Lanes::Lane lane, Value weight);
  void remember_draw();

  // tracing.cpp
  // While it lasts, the source notes how each successor moves with the state.
  struct Tracing {
    Tracing(ProcessSource& owner, std::vector<ShiftTrace::Coordinate> coordinates);
    Tracing(const Tracing&) = delete;
    Tracing& operator=(const Tracing&) = delete;
    ~Tracing();

    void note_state();
    void add_edge(LabelId label, bool is_option);

    ProcessSource& source;
    ShiftTrace trace;
    Motions pending;
    std::vector<Motions> of_edges;
  };

  bool expand_by_shifts(std::string_view state);
  void trace_state(std::string_view state, std::vector<ShiftTrace::Coordinate> coordinates);

  // token_draws.cpp
  bool branch_by_token();

  // windows.cpp
  bool branch_by_window();
  void emit_window(Kind direction, int exponent, Operand reg, int64_t first);
  void expand_window(std::string_view state);

  Machine& machine_;
  Store& store_;
  Stack& stack_;
  Summaries* summaries_;
  Options options_;

  StateCodec codec_;
  Labels labels_;
  Snapshot snapshot_;
  Draw draw_;

  std::unique_ptr<Lanes> lanes_;
  std::vector<FixedDraw> fixed_draws_;  // by instruction of the lanes' code
  std::vector<Batched> batched_;
  size_t most_options_ = 1;

  ShiftRules rules_;
  SplitState split_;
  Tracing* tracing_ = nullptr;

  Transitions* out_ = nullptr;
  size_t first_edge_ = 0;  // of the state that is being expanded
  int64_t repeats_ = 0;    // how many equal edges the last one stands for
  uint64_t clock_passes_ = 0;
  uint64_t longest_clock_ = 0;

  std::set<Site> clocks_;
  std::set<Site> windows_;
  std::set<Site> decisions_;
  std::set<Site> costly_returns_;
  std::set<Site> unlike_draws_;  // whose options have been seen not to be a domain
};

}  // namespace statesum
