#pragma once

// How a state writes its numbers: 7 bits a byte.

#include "program/values/value.h"

namespace statesum {

constexpr size_t kLongestVarint = 10;

// Small negative integers get few bytes too.
inline uint64_t zigzag(Value value) {
  return value.bits() << 1 ^ static_cast<uint64_t>(static_cast<int64_t>(value.bits()) >> 63);
}

inline Value unzigzag(uint64_t number) {
  return Value::from_bits(number >> 1 ^ (0 - (number & 1)));
}

// Gives the end of what it wrote. It needs room for kLongestVarint bytes.
inline char* write_varint(char* out, uint64_t number) {
  for (; number >= 0x4000; number >>= 7) *out++ = static_cast<char>(number | 0x80);

  // Whether a number takes one byte or two is hard to predict, so those share a path.
  const uint64_t high = number >> 7;
  const uint64_t continues = high != 0 ? 1 : 0;
  out[0] = static_cast<char>((number & 0x7F) | continues << 7);
  out[1] = static_cast<char>(high);
  return out + 1 + continues;
}

inline uint64_t read_varint(const char*& in) {
  uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(*in++);
    number |= static_cast<uint64_t>(byte & 0x7F) << shift;
    if (byte < 0x80) return number;
  }
}

}  // namespace statesum
