// A point at which a run branches.
#pragma once

#include "program/values/value.h"

namespace statesum {

// What a run weighs.
enum class Measure : uint8_t {
  chance,        // the chances of its draws, times its `weigh` factors
  runs,          // 1
  weighed_runs,  // its `weigh` factors alone
};

// Refuses a draw among more options than any table could hold.
constexpr uint64_t kMostOptions = uint64_t{1} << 40;

struct Draw {
  enum class Kind : uint8_t {
    // These give the result of the call that drew.
    integers,  // subject, subject + step...
    items,
    decision,  // one of `items`, picked by the player

    // This settles an undecided value of the type `about`, whose kind knows what the fields mean. The
    // instruction that needed the value is then run again.
    settlement,
    // The same, with two options that must lead to the same state.
    indifference,
  };

  Kind kind = Kind::items;
  Type about = Type::unbound;
  uint64_t count = 0;
  Value subject;
  Value step;
  Values items;

  // One for each option, all positive. It is empty for a hand, and where all have `equal_chance`.
  Values chances;
  Value equal_chance;

  // For a decision: who picks, and all that they are shown. That is unbound if they see every draw.
  int player = 0;
  Value sight;

  // For a hand: the number of ways to take k more cards from the kinds from i on is at [i * (cards + 1) + k].
  std::vector<uint64_t> hands;

  void reset(Kind new_kind, uint64_t new_count) {
    kind = new_kind;
    count = new_count;
    items.clear();
    chances.clear();
  }

  void reset_to_settle(Type type, uint64_t new_count) {
    reset(Kind::settlement, new_count);
    about = type;
  }
};

}  // namespace statesum
