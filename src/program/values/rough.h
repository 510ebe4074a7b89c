// Rough numbers: the floats of a simulated run, which come from its continuous draws.
//
// One holds the top 56 bits of a double in the value itself, so that arithmetic on it allocates nothing.
// Whatever is worked out from a rough number is rough too, unless it is whole.
#pragma once

#include <bit>

#include "program/values/value.h"

namespace statesum {

constexpr int kRolledBits = 44;

inline double double_of_rough(Value rough) {
  return std::bit_cast<double>(rough.payload() << 8);
}

// The nearest rough number. It is an integer if it is whole and fits a word, or else perhaps infinity.
Value make_rough(double number);

// For `Modes::roll_uniform`, from a number below 2 ** kRolledBits. It is never 0 or 1.
Value rough_uniform(uint64_t roll);

// Whether it is so round that an exact number of the model's may well be equal to it.
bool may_equal_exact(Value rough);

}  // namespace statesum
