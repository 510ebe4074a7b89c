// Which value of a state is the coordinate of its row.
//
// Any choice gives the same sum. A good one gives few rows, which are long.
#pragma once

#include <compare>

#include "engine/state_table.h"
#include "process/explore/process_source.h"
#include "process/tables/region.h"

namespace statesum::tables {

// A place for an integer or a set that means the same in many states.
struct Axis {
  enum class Kind : uint8_t { variable, global, item, bits };

  Kind kind;
  Type type = Type::unbound;  // of the object
  uint32_t owner = 0;         // the code, or how many objects of the type come before
  uint32_t index = 0;

  auto operator<=>(const Axis&) const = default;
};

// The one along which the first of these states form the longest rows, unless those are short. It leaves the
// machine in one of them.
std::optional<Axis> find_axis(Machine& machine, ProcessSource& source, const StateTable& states);

// The first variable or item that holds a coordinate.
std::optional<Axis> axis_in_use(Machine& machine);

// The counter that it is in this run, if something is added to it.
std::optional<CounterId> counter_on(Machine& machine, Axis axis);

// Makes the number or the set there a coordinate, unless it is one or cannot be.
void promote(Machine& machine, Region& region, Axis axis);

// Turns each set of bits that are all known back into a set or a list.
void restore_sets(Machine& machine, const Region& region);

// For the user.
std::string name_of(Axis axis, const Program& program);

}  // namespace statesum::tables
