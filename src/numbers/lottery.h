// Exact random picks among weights that are known only within bounds.
//
// A pick is a uniform real u, of which 256 bits are rolled. The winner is the option whose stretch of the
// running total holds u. Where the bounds cannot tell which that is, nothing is picked: the caller starts
// again with more precision and the same dice, which repeats every earlier pick. So no rounding ever biases a
// pick.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numbers/interval.h"

namespace statesum {

// The leading bits of a real in [0, 1), the highest word first.
using Roll = std::array<uint64_t, 4>;

// A stream of rolls from the SplitMix64 generator of Steele, Lea and Flood.
class Dice {
 public:
  Dice(uint64_t seed, uint64_t stream);

  Roll roll();

  // Uniform below `count`, which must be above 0.
  uint64_t below(uint64_t count);

 private:
  uint64_t next_word();

  uint64_t state_;
};

class Lottery {
 public:
  // Each weight is positive or exactly 0, and not all are 0.
  explicit Lottery(std::span<const Interval> weights);

  // Throws PrecisionLost.
  size_t winner(const Roll& roll) const;

  // The same, without trying doubles first.
  size_t winner_by_all_bits(const Roll& roll) const;

 private:
  // Where one option's stretch of [0, 1) ends, and the next begins.
  struct Border {
    Interval place;
    double low;
    double high;
  };

  std::vector<size_t> options_;  // those of positive weight
  std::vector<Border> borders_;  // one fewer
};

}  // namespace statesum
