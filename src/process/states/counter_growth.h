// Which counters may grow so fast that numpy's integers would wrap round.
//
// A counter's value is not in the state, so it cannot be compared with 2**63. One that only ever has modest
// amounts and other such counters added to it does not get there in any run that a computer could finish. One
// that is scaled, or that is fed from itself by way of others, may.
#pragma once

#include <array>
#include <set>

#include "program/values/guesses.h"
#include "program/values/store.h"

namespace statesum {

class CounterGrowth {
 public:
  explicit CounterGrowth(Store& store) : store_(store) {}

  // For each value that an edge gives to a counter. It tells scalar_guesses.h what they need to know.
  void note(Value value, CounterId counter) {
    if (!value.is_small() && recent_[value.payload() % recent_.size()] != std::pair(value, counter))
      note_afresh(value, counter);
  }

  // The value is linear.
  bool is_fast(Value value, CounterId counter);

 private:
  void note_afresh(Value value, CounterId counter);
  bool feeds(CounterId source, CounterId target) const;

  Store& store_;
  std::array<std::pair<Value, CounterId>, 64> recent_;
  std::set<std::pair<CounterId, CounterId>> feeds_;  // from one counter to another
};

}  // namespace statesum
