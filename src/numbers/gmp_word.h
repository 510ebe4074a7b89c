// A 64-bit integer as GMP's classes take it.
//
// They know `long` but not `long long`, which is what int64_t is on macOS. There, a conversion or an operator
// that is given an int64_t or a uint64_t is ambiguous.
#pragma once

#include <concepts>

namespace statesum {

static_assert(sizeof(long) == sizeof(long long));

constexpr long gmp_word(std::signed_integral auto word) {
  return word;
}

constexpr unsigned long gmp_word(std::unsigned_integral auto word) {
  return word;
}

}  // namespace statesum
