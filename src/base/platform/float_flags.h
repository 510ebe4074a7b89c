// The processor's record of results in doubles that are wrong by more than a rounding.
#pragma once

#include <cfenv>

namespace statesum {

// Each thread has flags of its own, and a flag stays raised until it is cleared.
enum class FloatFlags {
  out_of_range = FE_UNDERFLOW | FE_OVERFLOW,
  out_of_range_or_invalid = FE_UNDERFLOW | FE_OVERFLOW | FE_INVALID,
};

inline bool is_raised(FloatFlags flags) {
  return std::fetestexcept(static_cast<int>(flags)) != 0;
}

inline void clear_flags(FloatFlags flags) {
  std::feclearexcept(static_cast<int>(flags));
}

}  // namespace statesum
