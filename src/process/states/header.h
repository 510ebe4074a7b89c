// The two bytes before what StateCodec writes: the engine's Place, and whether the state is a window.
#pragma once

#include <cstring>
#include <string_view>

#include "engine/source.h"
#include "program/values/value.h"

namespace statesum {

constexpr size_t kHeaderSize = 2;

// The second byte. A window's also holds the exponent of its block size; see shortcuts/windows.h.
constexpr unsigned char kPlain = 0;
constexpr unsigned char kRising = 64;
constexpr unsigned char kFalling = 128;

// Whether it is a state outside any clock that simply runs on.
inline bool is_plain_state(std::string_view state) {
  return place_of(state) == Place::open && state[1] == kPlain;
}

// What StateCodec has written, for a state that is no end and begins no clock.
inline std::string_view body_of(std::string_view state) {
  return state.substr(kHeaderSize);
}

// An end has no such header: its Place is followed by this. It is unbound for a run that was dropped.
inline Value outcome_of_end(std::string_view state) {
  uint64_t bits = 0;
  std::memcpy(&bits, state.data() + 1, sizeof bits);
  return Value::from_bits(bits);
}

}  // namespace statesum
