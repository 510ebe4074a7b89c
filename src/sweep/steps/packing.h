// States as fields that are packed into words.
#pragma once

#include <compare>
#include <cstdint>

#include "base/invariant.h"

namespace statesum::sweep {

// Some bits within one word of a state.
struct Field {
  uint32_t word = 0;
  uint32_t shift = 0;
  uint64_t mask = 0;

  uint64_t get(const uint64_t* state) const { return state[word] >> shift & mask; }
  void clear(uint64_t* state) const { state[word] &= ~(mask << shift); }

  void set(uint64_t* state, uint64_t value) const {
    STATESUM_INVARIANT(get(state) == 0);
    state[word] |= value << shift;
  }

  auto operator<=>(const Field&) const = default;
};

// Hands out fields one after another, none across the end of a word.
class Packer {
 public:
  Field take(uint32_t bits) {
    STATESUM_INVARIANT(bits < 64);
    if (bits == 0) return {};
    if (used_ + bits > 64) {
      ++word_;
      used_ = 0;
    }
    used_ += bits;
    return {word_, used_ - bits, (uint64_t{1} << bits) - 1};
  }

  uint32_t words() const { return word_ + 1; }

 private:
  uint32_t word_ = 0;
  uint32_t used_ = 0;
};

}  // namespace statesum::sweep
