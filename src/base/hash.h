#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace statesum {

// Folds `word` into `hash` by the two halves of a 128-bit product, so that every bit affects every bit.
inline uint64_t mix(uint64_t hash, uint64_t word) {
  const __uint128_t product = static_cast<__uint128_t>(hash ^ word ^ 0x2545F4914F6CDD1D) * 0x9E3779B97F4A7C15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

inline uint64_t hash_bytes(std::string_view bytes) {
  const auto load = [&]<class Word>(Word word, size_t offset) -> uint64_t {
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
  };

  const size_t size = bytes.size();
  uint64_t hash = size * 0xD6E8FEB86659FD93;
  uint64_t last = 0;
  if (size >= 8) {
    for (size_t offset = 0; offset + 8 < size; offset += 8) hash = mix(hash, load(uint64_t{}, offset));
    last = load(uint64_t{}, size - 8);
  } else if (size >= 4) {
    last = load(uint32_t{}, 0) << 32 | load(uint32_t{}, size - 4);
  } else if (size > 0) {
    last = load(uint8_t{}, 0) << 16 | load(uint8_t{}, size / 2) << 8 | load(uint8_t{}, size - 1);
  }
  return mix(mix(hash, last), 0);
}

}  // namespace statesum
