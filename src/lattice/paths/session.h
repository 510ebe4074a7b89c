// What all parts of the tracer share.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/scoped.h"
#include "lattice/paths/event_counts.h"
#include "lattice/paths/guards.h"
#include "lattice/paths/heap.h"
#include "lattice/paths/selections.h"
#include "lattice/terms/calls.h"
#include "lattice/terms/trace.h"
#include "program/library/program.h"
#include "program/operations/runtime.h"
#include "program/undecided/kinds.h"

namespace statesum::lattice {

// All the runs that have taken the same branches, or branches that have met again.
struct Path {
  Heap heap;
  Guard guard = Guards::kAlways;
  Value result;  // of the call that has just returned

  uint32_t draws = 0;  // no run of it has made more; see tracer/draws.h

  // Terms whose values the guard settles, with those values.
  std::vector<std::pair<Value, Value>> known;
};

using Paths = std::vector<Path>;

// All the runs of the current path are dropped, or are errors.
struct PathEnded {};

// The instruction must be run again for each value of the term. It has changed nothing that would matter.
struct NeedsValue {
  Value term;
};

constexpr Value kConflict = make_symbol(Symbol::conflict);

constexpr bool is_object(Value value) {
  return is_symbol(value, Symbol::object);
}

// Terms may call the machine's operations long after the trace is done, so this outlives the tracer.
class Session : Pinned {
 public:
  explicit Session(Program& owner)
      : program(owner),
        store(owner.store()),
        runtime(store, no_guesses, undecided_kinds()),
        trace(store),
        terms(trace.terms),
        guards(terms),
        selections(terms) {}

  Program& program;
  Store& store;
  const Guesses no_guesses;
  Runtime runtime;
  Trace trace;
  Terms& terms;
  Guards guards;
  Selections selections;

  // Where the tracer is.
  Span span;
  Value frame;  // of the user's code
  bool counts_runs = false;
  bool ignores_faults = false;
  bool has_lattice = false;  // or needs none
  bool in_long_loop = false;
  bool in_repeated_line = false;

  // Set where the trace is to show that it does the same all along the lattice.
  EventCounts* events = nullptr;

  [[noreturn]] void decline(std::string reason) const;

  // For every pattern that is laid over the lattice. One that is too long to fit leaves no other mark on the
  // trace, and would still matter on a longer lattice.
  void note_pattern(Points offsets) const;

  // Before an item is added.
  void expect_growth(const Values& items) const;

  Value allocate(Path& path, Record record);
  const Record& record(const Path& path, Value object) const;
  Record& edit(Path& path, Value object);

  // The machine's own object that a record was copied from, while no such record has changed.
  void note_original(Value object, Value original);
  std::optional<Value> original(Value object) const;
  std::optional<Value> copy_of(Value original) const;

  // Whether it is or holds a symbol. Objects are symbols, whatever they hold.
  bool has_symbols(Value value);

  // Whether the value is an object of that type.
  bool holds(const Path& path, Value value, Type type) const {
    return is_object(value) && record(path, value).type == type;
  }

  // Whether it is an instance, a class or an array, on which an operator may run code of the prelude's.
  bool is_special(const Path& path, Value value) const;

  // The value, with the terms that this path has settled taken out where that is easy.
  Value settled(const Path& path, Value value);

  // The value that a term has on this path. Throws NeedsValue.
  Value concrete(const Path& path, Value value) const;

  // The runs that meet the test, and those that do not.
  std::pair<std::optional<Path>, std::optional<Path>> fork(Path path, Value test);

  // These throw PathEnded if no run of the path gets past them.
  void require(const Path& path, Value condition);
  void fail_if(const Path& path, Value condition, Failure failure);
  Value accept(const Path& path, Applied applied);

  void weigh(const Path& path, Value factor, bool repeated);

  // Declines if a long loop looks at a total that is still growing.
  void expect_not_running(ValueSpan values) const;

 private:
  std::vector<Trace::Variable> variables(const Path& path);

  uint32_t next_id_ = 0;
  std::unordered_map<uint32_t, Value> originals_;
  std::unordered_map<uint64_t, Value> copies_;  // by original
  std::unordered_map<uint64_t, bool> has_symbols_;
};

}  // namespace statesum::lattice
