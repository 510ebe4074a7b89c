// Expands a state in the plain way: the machine runs to its draw, and takes each option as far as the next
// state.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include "numbers/lottery.h"
#include "process/states/snapshot.h"
#include "process/steps/clocks.h"
#include "process/steps/successors.h"

namespace statesum {

// A quicker way to find the edges of some states. Whatever it declines goes to the next, and at last to the
// stepper itself.
class Expansion {
 public:
  virtual ~Expansion() = default;

  // Gives how many of the first states it has expanded and finished.
  virtual size_t expand(std::span<const std::string_view> /*states*/) { return 0; }

  // The machine is at this draw. True if it has added the edges of all its options.
  virtual bool branch(const Draw& /*draw*/) { return false; }

  // Whether the call that is about to begin is to be a state.
  virtual bool wants_call() const { return false; }

  // For such a state. True if it has added the edges. Otherwise it may leave the machine in any other state.
  virtual bool branch_on_call() { return false; }
};

class Stepper {
 public:
  // Gives the constant that an end keeps of a run's result.
  using OutcomeOf = std::function<Value(Value result, Span place)>;

  Stepper(Machine& machine, Successors& successors, Clocks& clocks, OutcomeOf outcome_of)
      : machine_(machine), successors_(successors), clocks_(clocks), outcome_of_(std::move(outcome_of)) {}

  Machine& machine() const { return machine_; }
  Successors& successors() const { return successors_; }

  // Where it is set, it picks the only option of a plain draw that is followed.
  Dice* scout = nullptr;

  // If set, it is told the width of each draw whose options are about to be followed one by one.
  std::function<void(uint64_t options)> on_branching;

  // They are asked in the order in which they are added.
  template <class Kind, class... Arguments>
  Kind& add(Arguments&... arguments) {
    return static_cast<Kind&>(*expansions_.emplace_back(std::make_unique<Kind>(*this, arguments...)));
  }

  // Expands and finishes at least one of the first states, in the quickest way. Gives how many.
  size_t expand(std::span<const std::string_view> states);

  // For the state that the machine has been set to. The caller finishes it.
  void expand_loaded(std::string_view state);

  // Runs past the stops at which nothing needs to be done.
  Stop run_on(bool wants_options = true);

  // Runs on to the next state, and adds the edge to it.
  void follow(bool is_option = false) { add_edge_at(run_on(false), is_option); }
  void add_edge_at(Stop stop, bool is_option = false);

  // For taking one option after another.
  void save_run();
  void restore_run();

  struct Decisions {
    std::set<Site> sites;
    std::optional<Site> open;    // one whose player sees every draw
    std::optional<Site> hidden;  // one with `sees=`
    std::array<bool, 2> has_player = {};
    int last_player = 0;

    bool empty() const { return sites.empty(); }
  };
  const Decisions& decisions() const { return decisions_; }

  // Of those whose options were followed one by one.
  struct WidestDraw {
    uint64_t options = 0;
    Site site = 0;
  };
  WidestDraw widest_draw() const { return widest_draw_; }
  uint64_t options_followed() const { return options_followed_; }

  // The most integers that a draw has had, however it was taken.
  uint64_t widest_range() const { return widest_range_; }

 private:
  void expand_head();
  void branch();
  void note_decision();
  Expansion* expansion_for_call() const;

  Machine& machine_;
  Successors& successors_;
  Clocks& clocks_;
  OutcomeOf outcome_of_;
  std::vector<std::unique_ptr<Expansion>> expansions_;

  Snapshot snapshot_;
  Draw draw_;
  Decisions decisions_;
  WidestDraw widest_draw_;
  uint64_t options_followed_ = 0;
  uint64_t widest_range_ = 0;
};

}  // namespace statesum
