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

template <class Word>
uint64_t load_word(std::string_view bytes, size_t offset) {
  Word word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

// A word that holds the last 8 bytes, or all of them if there are fewer.
inline uint64_t last_word(std::string_view bytes) {
  const size_t size = bytes.size();
  if (size >= 8) return load_word<uint64_t>(bytes, size - 8);
  if (size >= 4) return load_word<uint32_t>(bytes, 0) << 32 | load_word<uint32_t>(bytes, size - 4);
  if (size == 0) return 0;
  return load_word<uint8_t>(bytes, 0) << 16 | load_word<uint8_t>(bytes, size / 2) << 8 |
         load_word<uint8_t>(bytes, size - 1);
}

inline uint64_t hash_bytes(std::string_view bytes) {
  uint64_t hash = bytes.size() * 0xD6E8FEB86659FD93;
  for (size_t offset = 0; offset + 8 < bytes.size(); offset += 8)
    hash = mix(hash, load_word<uint64_t>(bytes, offset));
  return mix(mix(hash, last_word(bytes)), 0);
}

// For the short strings that states are, this is several times as quick as the call that `==` makes.
inline bool same_bytes(std::string_view a, std::string_view b) {
  if (a.size() != b.size() || last_word(a) != last_word(b)) return false;
  for (size_t offset = 0; offset + 8 < a.size(); offset += 8) {
    if (load_word<uint64_t>(a, offset) != load_word<uint64_t>(b, offset)) return false;
  }
  return true;
}

}  // namespace statesum
