// What the machine assumes in order to keep states few.
//
// Each analysis starts from its boldest guess: this variable is only added to, nobody looks at that list's
// order, nothing changes this table. The machine checks the guess at every step that could depend on it.
// A step that would throws WrongGuess; the guess is withdrawn, and the exploration starts again.
// So an exploration that completes has proved its guesses on every run that the model can take.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

namespace statesum {

// Numbers every instruction of a program from 1.
using Site = uint32_t;
using CounterId = uint32_t;

// When the state leaves out a variable that is added to.
struct CounterRule {
  enum class Kind {
    always,
    above,  // once it is above the threshold, which then settles its comparisons
    below,
    never,
  };

  Kind kind = Kind::always;
  int64_t threshold = 0;
  int revisions = 0;
};

struct Guesses {
  std::vector<CounterRule> counters;
  std::set<Site> ordered_lists;  // the places that build lists whose order matters
  std::set<Site> unclocked_loops;
  std::vector<bool> varying_globals;  // those that are part of the state

  CounterRule counter(CounterId id) const { return id < counters.size() ? counters[id] : CounterRule(); }
  bool varies(uint32_t global) const { return global < varying_globals.size() && varying_globals[global]; }
};

struct WrongGuess {
  enum class Kind {
    counter_is_read,
    counter_is_compared,  // with `threshold`
    order_is_read,
    loop_is_no_clock,
    object_changes,
    global_changes,
  };

  Kind kind;
  uint32_t subject;  // the counter, site, heap index or global
  int64_t threshold = 0;
};

}  // namespace statesum
