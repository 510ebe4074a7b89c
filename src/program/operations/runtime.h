// What operators and built-ins see of the machine.
//
// The machine keeps many things undecided: face-down cards, counters, lists whose order is forgotten,
// generators that have not run. So each operation first states what it *needs* to know of each operand, and
// from then on deals with plain values only. If a need cannot be met at once, the operation returns `wait()`
// before it has changed anything. The machine then draws or runs what is missing, and starts the operation
// again.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "base/failure.h"
#include "base/scoped.h"
#include "program/operations/draw.h"
#include "program/operations/shared_caches.h"
#include "program/operations/undecided.h"
#include "program/values/shortcuts.h"
#include "program/values/store.h"

namespace statesum {

// What an operation returns in place of a result.
constexpr Value kDraws = Value::of(Type::marker, 0);
constexpr Value kDrains = Value::of(Type::marker, 1);
constexpr Value kDefers = Value::of(Type::marker, 2);
constexpr Value kDrops = Value::of(Type::marker, 3);

constexpr Value kMeasured = Value::of(Type::marker, 4);  // the run ends here, with `measured` as its outcome
constexpr Value kMoved = Value::of(Type::marker, 5);     // an Overseer has put the run elsewhere

// What registers may hold: the source of a loop that the engine counts, that of one which an Overseer steps,
// and "no item yet".
constexpr Value kClock = Value::of(Type::marker, 8);
constexpr Value kTrial = Value::of(Type::marker, 9);
constexpr Value kNothingYet = Value::of(Type::marker, 6);

constexpr bool is_signal(Value result) {
  return result.is(Type::marker) && result.payload() <= kMoved.payload();
}

class Coordinates;

// How the machine is to run. Whoever drives it sets these.
struct Modes {
  Measure measure = Measure::chance;
  bool allows_endless_ranges = false;  // a parameter is `inf`

  // A shorter loop keeps its count in the state, which costs less than a stage of its own.
  int64_t shortest_clock = 16;

  // Whether the bottom frame's result is an outcome, which must be known in full.
  bool ends_in_outcome = false;

  // The machine then stops at the bottom frame's `return` without taking it.
  bool stops_before_end = false;

  // It stops at every call of a function that is not the machine's own, and not only at those that may draw.
  bool stops_at_calls = false;

  // While it is set, whatever is settled only has to be face up; see cards/classes.h.
  bool spares_classes = false;

  // A run that is sampled lists its draws in `draw_log`, a list on the heap. So even those draws that branch
  // only later must come after the first state, and with `stops_before_lazy_draw` the machine stops at them.
  bool stops_before_lazy_draw = false;
  Value draw_log;

  // While a probe runs, it gives the sign of a linear value in the probe's unknowns.
  std::function<int(Value)> sign_of_unknown;

  // While a table is planned, it settles each use of a linear value in the table's coordinates.
  Coordinates* coordinates = nullptr;

  // Where a simulation sets it, it gives the value of each random(), which otherwise stays undecided.
  std::function<Value()> roll_uniform;
};

// What goes with the signal that an operation has just given.
struct Pending {
  Draw draw;                           // kDraws
  Value generator_to_drain;            // kDrains
  std::string_view deferred_function;  // kDefers
  Values deferred_arguments;
  Value measured;  // kMeasured
};

// What the runs so far have met.
struct Observations {
  // For the rules on `decide`.
  bool has_weighed = false;
  bool has_required = false;
  bool has_shuffled = false;

  bool has_dealt = false;
  size_t longest_grown_list = 0;

  // For the rules on seeds.
  bool has_drawn = false;
  bool has_own_generator = false;

  // A call that leaves these counts as they were does the same in every state.
  int64_t varying_touches = 0;
  int64_t weighings = 0;

  // The domains that draws have given tokens of, each with the places that did.
  std::set<std::pair<uint64_t, Site>> token_sites;

  // The linear values that this stretch of a run has divided by; see `Guesses::divisors`.
  Values divisors;
};

// For a parameter that is left open; see undecided/open_length.h.
struct OpenLength {
  int64_t least = 1;     // all that has been run holds at every length from here on
  bool is_lost = false;  // some value depends on it in a way that was not followed
  Value lost_text;       // the unknown value that stands for any text with it
};

class Runtime {
 public:
  Runtime(Store& owner, const Guesses& assumed, const UndecidedKinds& known, Shortcuts allowed = {})
      : store(owner), guesses(assumed), kinds(known), shortcuts(allowed) {}

  Store& store;
  const Guesses& guesses;
  const UndecidedKinds& kinds;
  const Shortcuts shortcuts;

  Modes mode;
  Pending pending;
  Observations seen;
  std::optional<OpenLength> length;
  SharedCaches caches = SharedCaches(store, guesses, shortcuts.has(Shortcut::shared_caches));

  // The instruction in the user's code that is running, or that called the prelude.
  Site site = 0;

  // What the run has been multiplied by since its state was read.
  Value weight = kOne;

  // Null unless the value is undecided.
  const Undecided* kind_of(Value value) const {
    return value.is_constant() ? nullptr : kinds[static_cast<size_t>(value.type())];
  }

  // The same, or for a tuple that of its first undecided item, or that of the sample which an iterator reads.
  const Undecided* kind_within(Value value) const {
    if (value.is(Type::iterator) && store.items(value).size() == 2 && store.items(value)[0].is(Type::sample))
      value = store.items(value)[0];
    return value.is(Type::tuple) && value.is_on_heap() ? kind_among(store.items(value)) : kind_of(value);
  }

  // True if the value is ready. For `members` it may be replaced by a stand-in with the same items.
  bool settle(Value& value, Need need) {
    return (value.is_constant() && !value.is(Type::marker)) || need == Need::nothing ||
           settle_open(value, need);
  }

  // The same as `members`, for one who only moves the items on.
  bool gather_members(Value& value) {
    const Scoped spares(mode.spares_classes, true);
    return settle(value, Need::members);
  }

  // The same as `everything` for an item of a container.
  bool settle_item(Value item) { return item.is_small() || settle_contents(item, 1); }

  // The same as `everything` for what a model returns, except that counters may stay.
  bool settle_outcome(Value value) { return settle_contents(value, 0, true); }

  // What to return after `settle` gave false.
  Value wait() const { return obstacle_; }

  // For whatever makes `settle` give false.
  bool wait_for(Value signal) {
    obstacle_ = signal;
    return false;
  }

  // Leaves the operation to a function of the prelude, named as "module.function".
  Value defer(std::string_view function, ValueSpan arguments);

  // Marks a list that is growing as one whose order may not matter, unless that guess has failed here before.
  void guess_unordered(Value list);

  // Gives the value back.
  Value log_draw(Value value) {
    if (mode.draw_log.is_bound()) store.edit(mode.draw_log).items.push_back(value);
    return value;
  }

 private:
  const Undecided* kind_among(ValueSpan values) const;
  bool settle_open(Value& value, Need need);
  bool settle_contents(Value value, int depth, bool counters_may_stay = false);
  bool settle_members(Value& value);

  Value obstacle_;
};

// The run met random() or uniform() while runs were being counted.
struct UncountableRuns : Failure {
  using Failure::Failure;
};

}  // namespace statesum
