// One pass of a loop, as a trial that stands for all of them.
//
// Passes are independent and alike if each leaves the run as it found it, apart from what it only adds to and
// what the next does not read. That is a checked guess. At first every location is taken to be steady. One
// that a pass is seen to change gets the next role that may fit it, and the trial starts again. An
// exploration that completes has seen every pass end with all locations in their roles.
#pragma once

#include <map>
#include <optional>
#include <set>
#include "script/values/memory.h"
#include "script/values/statistics.h"

namespace statesum::script {

// A loop with fewer passes is never one of trials.
constexpr int64_t kFewestTrials = 100;

// The tag of a list that has been shuffled. It is no site, so its order cannot be had back.
constexpr Site kShuffledEarlier = (1U << 28) - 1;

enum class Role : uint8_t {
  steady,
  tally,      // a number that is only added to
  sample,     // a list that is only appended to
  histogram,  // a dict that gains keys, and whose entries are only added to
  shuffled,   // a list that keeps its items, and whose order is not read
  forgotten,  // anything that is written before it is read
};

// What the passes so far have shown of a location.
struct Habit {
  Role role = Role::steady;
  bool is_changed = false;
  bool is_read = false;

  // What every pass has added to a tally, or left in a forgotten location, or how many items it has appended.
  Value constant;
  bool varies = false;

  // Of a sample's items.
  bool has_others_than_numbers = false;
  bool has_objects = false;
  bool has_limits = false;  // it has been given what was worked out from a share

  void observe(Value value) {
    varies |= constant.is_bound() && constant != value;
    constant = value;
  }
  bool is_always(Value value) const { return !varies && constant == value; }
};

// A location that is not steady.
struct Column {
  Location location;
  Habit* habit;

  // For a sample, once its loop is solved.
  Value length;
  Value histogram;
  bool is_spent = false;  // a later loop may have changed its items
};

// A Type::sample holds these, in this order. Its `extra` is the dtype, if it is read through an array.
struct Sample {
  enum class Order : uint8_t { of_trials, ascending, descending, other };

  Source source;
  Order order;
  Value passes;
  Value dtype;

  static Sample of(const Store& store, Value sample);
  Value to_value(Store& store) const;
};

struct Trial {
  uint32_t id;
  Span place;

  // The run as the loop is about to begin, from the lowest frame that a pass goes back to. Dead registers are
  // unbound.
  World before;
  Value passes;
  Value range;                   // that it goes through, or else
  std::optional<Sample> sample;  // this
  std::set<Source> indexed;      // the samples of which it reads the item at its own index

  std::map<Location, Habit> habits;
  // Both follow from the habits; see `cast_roles`.
  World world;
  std::vector<Column> columns;

  bool is_simulated = false;
  bool has_drawn = false;
  bool uses_index = false;
  bool has_long_loop = false;
};

// A habit has changed, so the trial must start again.
struct Revised {};

// The passes are not independent and alike, or statesum cannot show it.
struct NotATrial {
  Value unknown;  // that a pass needs, if that is why
};

// The machine is at the loop's begin_loop.
World world_before_loop(Machine& machine);
size_t lowest_frame_of_pass(const Stack& stack);

// Puts a stand-in in each location that is not steady. `lost` is for what that leaves without its parts.
void cast_roles(Trial& trial, Program& program, Value lost);

// Gives the location its next role. `now` is what a pass has left there.
void note_change(Trial& trial, Program& program, const Location& location, Value now);

// Throws Revised if the column was only taken for a tally, and may be steady.
void note_read(Trial& trial, uint32_t column);

// Whether a missing key raises, or counts as 0.
bool has_plain_default(Program& program, const Object& dict);

// The hidden global that holds what the lower frames share with a pass.
inline const std::string kSharedName = "<shared>";

}  // namespace statesum::script
