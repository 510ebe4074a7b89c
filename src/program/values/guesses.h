// What the machine assumes in order to keep states few.
//
// Each analysis starts from its boldest guess: this variable is only added to, nobody looks at that list's
// order, nothing changes this table. The machine checks the guess at every step that could depend on it.
// A step that would throws WrongGuess; the guess is withdrawn, and the exploration starts again.
// So an exploration that completes has proved its guesses on every run that the model can take.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "program/values/value.h"

namespace statesum {

// Numbers every instruction of a program from 1.
using Site = uint32_t;
using CounterId = uint32_t;

// A variable that something is added to.
struct CounterVariable {
  std::string name;
  bool only_falls = true;  // it is only ever the target of `-=`
};

// When the state leaves out a variable that is added to.
struct CounterRule {
  enum class Kind {
    always,
    above,  // once it is above the threshold, which then settles its comparisons
    below,
    modulo,  // but for its remainder
    never,
  };

  static constexpr int64_t kLargestModulus = 1 << 20;

  Kind kind = Kind::always;
  int64_t threshold = 0;
  int revisions = 0;
  int64_t modulus = 1;
};

// What is kept of a list or a string that is only added to.
struct HistoryRule {
  enum class Part : uint8_t {
    length,
    sum,
    members,
    largest,
    smallest,
    tail,
    count,
    histogram,
    text,
    kinds,
    everything
  };

  // More counts than these pay only in a long loop.
  static constexpr size_t kFewCounted = 2;

  bool keeps(Part part) const { return (parts >> static_cast<int>(part) & 1) != 0; }
  void keep(Part part) { parts |= 1U << static_cast<int>(part); }

  uint32_t parts = 0;
  size_t tail = 0;  // how many of the last items
  Values counted;   // with a histogram, every value that it has held

  // For the length, the sum, and each counted value.
  std::vector<CounterId> counters;
};

// Which of the items that one place deals have been told apart; see cards/classes.h.
struct ClassRule {
  static constexpr int kMostSplits = 32;

  std::map<uint64_t, uint32_t> labels;  // by an item's bits. One that is not listed has 0.
  uint32_t last_label = 0;
  int splits = 0;
};

// What the cards that one place deals are compared with; see cards/ranks.h and cards/intervals.h.
struct CutRule {
  static constexpr size_t kMostCuts = 7;

  Values cuts;
  bool needs_values = false;
};

// The values of a domain that a model singles out, and the domain of the tokens for the others.
struct Naming {
  Values named;
  Value others;
};

// Some guesses cost more than they save unless the states are many. Those are only made once they are.
enum class Boldness : uint8_t { never, not_yet, bold };
constexpr uint64_t kStatesForBoldness = 10'000;

struct Guesses {
  std::vector<CounterRule> counters;
  std::set<Site> ordered_lists;  // the places that build lists whose order matters
  std::set<Site> unclocked_loops;
  std::vector<bool> varying_globals;  // those that are part of the state

  // A player may be shown any value, so with one, values are kept as they are. So are lists, if the best
  // picks are to be listed by them.
  bool forgets = true;
  bool forgets_lists = true;

  // A player who is shown a list can tell the state from what the state keeps of it. The rest then cannot
  // help.
  bool blurs_sights = false;

  std::map<uint32_t, HistoryRule> histories;  // by their tags
  std::set<Site> plain_draws;                 // those that do not give tokens

  Boldness boldness = Boldness::never;
  std::map<uint64_t, Naming> namings;  // by the bits of the whole domain
  std::map<Site, ClassRule> classes;   // by the place that deals
  std::map<Site, CutRule> cuts;        // the same
  std::map<Site, size_t> scans;        // the same: how many of the items that a scan has passed are kept

  std::map<Site, size_t> numerals;  // the same for digits; see undecided/numerals.h
  bool has_long_steps = false;      // see optimizer/far_loops.h

  // The last form in several counters that a run has compared. A table may keep just that.
  Value contrast;

  bool is_bold() const { return boldness == Boldness::bold; }

  // The values of the counters that the end of a run divides by, in turn. While the next is being found, a
  // run ends where it meets it.
  Values divisors;
  bool measures_divisor = false;

  const HistoryRule& history(uint32_t tag) const {
    static const HistoryRule kNothing;
    const auto entry = histories.find(tag);
    return entry == histories.end() ? kNothing : entry->second;
  }

  const CutRule& cuts_of(Site site) const {
    static const CutRule kNone;
    const auto entry = cuts.find(site);
    return entry == cuts.end() ? kNone : entry->second;
  }

  // Until the first state there is nothing to start again from, so no guess may be acted on.
  bool can_be_withdrawn() const { return !varying_globals.empty(); }

  CounterRule counter(CounterId id) const { return id < counters.size() ? counters[id] : CounterRule(); }
  void set_counter(CounterId id, CounterRule rule) {
    if (counters.size() <= id) counters.resize(id + 1);
    counters[id] = rule;
  }

  bool varies(uint32_t global) const { return global < varying_globals.size() && varying_globals[global]; }
};

struct WrongGuess {
  enum class Kind {
    value_is_read,  // an undecided one of `type`, whose kind knows what the other fields mean
    counter_divides,
    order_is_read,
    loop_is_no_clock,
    step_is_long,
    object_changes,
    global_changes,
    states_are_many,
    is_withdrawn,  // already, so only the restart is left to do
  };

  Kind kind;
  uint32_t subject = 0;  // the counter, site, tag, heap index or global
  Type type = Type::unbound;
  std::optional<int64_t> number;
  HistoryRule::Part part = HistoryRule::Part::everything;
  Value value;
  Value singled_out;  // for a token: a tuple of the plain values of its domain that it has met
};

// With a threshold, it is only compared with that. `how` is a modulus, or a form that has been compared.
inline WrongGuess counter_is_read(CounterId counter, std::optional<int64_t> threshold = std::nullopt,
                                  Value how = Value()) {
  return {.kind = WrongGuess::Kind::value_is_read,
          .subject = counter,
          .type = Type::linear,
          .number = threshold,
          .value = how};
}

// A tail is asked for with its length, and a count with its value.
inline WrongGuess history_is_read(uint32_t tag, HistoryRule::Part part = HistoryRule::Part::everything,
                                  int64_t tail = 0, Value value = Value()) {
  return {WrongGuess::Kind::value_is_read, tag, Type::history, tail, part, value};
}

}  // namespace statesum
