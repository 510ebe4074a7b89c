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
#include <unordered_map>

#include "base/failure.h"
#include "program/draw.h"
#include "program/shortcuts.h"
#include "program/store.h"

namespace statesum {

enum class Need : uint8_t {
  nothing,     // it is only moved around
  number,      // what it is, though a counter will do
  identity,    // what it is, and the size of a container
  positions,   // also the order of its items, but not their values
  items,       // the same, and a generator is run to its end
  members,     // the values of all its items, in any order
  everything,  // those, and their order
};

// What an operation returns in place of a result.
constexpr Value kDraws = Value::of(Type::marker, 0);
constexpr Value kDrains = Value::of(Type::marker, 1);
constexpr Value kDefers = Value::of(Type::marker, 2);
constexpr Value kDrops = Value::of(Type::marker, 3);

constexpr Value kMeasured = Value::of(Type::marker, 4);  // the run ends here, with `measured` as its outcome

// What registers may hold: the source of a loop that the engine counts, and "no item yet".
constexpr Value kClock = Value::of(Type::marker, 8);
constexpr Value kNothingYet = Value::of(Type::marker, 6);

constexpr bool is_signal(Value result) {
  return result.is(Type::marker) && result.payload() <= kMeasured.payload();
}

class Runtime {
 public:
  Runtime(Store& owner, const Guesses& assumed, Shortcuts allowed = {})
      : store(owner), guesses(assumed), shortcuts(allowed) {}

  Store& store;
  const Guesses& guesses;
  const Shortcuts shortcuts;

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

  // A run that is sampled lists its draws in `draw_log`, a list on the heap. So even those draws that branch
  // only later must come after the first state, and with `stops_before_lazy_draw` the machine stops at them.
  bool stops_before_lazy_draw = false;
  Value draw_log;

  // Gives the value back.
  Value log_draw(Value value) {
    if (draw_log.is_bound()) store.edit(draw_log).items.push_back(value);
    return value;
  }

  // While a probe runs, it gives the sign of a linear value in the probe's unknowns.
  std::function<int(Value)> sign_of_unknown;

  // Set where a parameter is left open; see open_length.h.
  struct OpenLength {
    int64_t least = 1;     // all that has been run holds at every length from here on
    bool is_lost = false;  // some value depends on it in a way that was not followed
    Value lost_text;       // the unknown value that stands for any text with it
  };
  std::optional<OpenLength> length;

  // Where a simulation sets it, it gives the value of each random(), which otherwise stays undecided.
  std::function<Value()> roll_uniform;

  // The instruction in the user's code that is running, or that called the prelude.
  Site site = 0;

  // What the run has been multiplied by since its state was read.
  Value weight = Value::small(1);

  // Filled in for kDraws, kDrains and kDefers.
  Draw draw;
  Value generator_to_drain;
  std::string_view deferred_function;
  Values deferred_arguments;

  // For functools.cache: results that hold in every state, and a count of the uses of anything that may vary.
  std::unordered_map<uint64_t, Value> shared_results;
  int64_t varying_touches = 0;

  // What the exploration has met, for the rules on `decide`.
  bool has_weighed = false;
  bool has_required = false;
  bool has_shuffled = false;

  // The same, for the rules on seeds.
  bool has_drawn = false;
  bool has_own_generator = false;

  // The domains that draws have given tokens of, each with the places that did.
  std::set<std::pair<uint64_t, Site>> token_sites;

  Value measured;

  // The number that a linear value stands for as a divisor, or kMeasured; see `Guesses::divisors`.
  Value fixed_divisor(Value linear);

  // One of the counters that were taken to be such numbers since this was last asked.
  std::optional<CounterId> take_divisor_used() {
    if (divisors_used_.empty()) return std::nullopt;
    divisors_used_.clear();
    return divisor_counter_;
  }

  // True if the value is ready. For `members` it may be replaced by a stand-in with the same items.
  bool settle(Value& value, Need need) {
    return (value.is_constant() && !value.is(Type::marker)) || need == Need::nothing ||
           settle_open(value, need);
  }

  // The same as `everything` for what a model returns, except that counters may stay.
  bool settle_outcome(Value value) { return settle_contents(value, 0, true); }

  // What to return after `settle` gave false.
  Value wait() const { return obstacle_; }

  // Leaves the operation to a function of the prelude, named as "module.function".
  Value defer(std::string_view function, ValueSpan arguments);

  // Marks a list that is growing as one whose order may not matter, unless that guess has failed here before.
  void guess_unordered(Value list);

 private:
  bool settle_open(Value& value, Need need);
  bool settle_contents(Value value, int depth, bool counters_may_stay = false);
  bool settle_members(Value& value);
  bool reveal(Value card);
  void expect_order(Value value) const;

  Value obstacle_;
  Values divisors_used_;
  CounterId divisor_counter_ = 0;
};

// The run met random() or uniform() while runs were being counted.
struct UncountableRuns : Failure {
  using Failure::Failure;
};

}  // namespace statesum
