#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <string>
#include "base/budget.h"
#include "base/buffer.h"
#include "base/hash.h"

namespace statesum {

// Numbers distinct strings of bytes from 0, in the order in which they are first seen.
// A state costs its bytes, 8 for its offset, and 11 to 21 in the hash table.
class StateTable {
 public:
  explicit StateTable(Budget& budget);

  uint32_t size() const { return static_cast<uint32_t>(offsets_.size() - 1); }

  // Valid until the next new key. The keys lie one after the other, in their order.
  std::string_view key(uint32_t id) const {
    return {bytes_.data() + offsets_[id], offsets_[id + 1] - offsets_[id]};
  }

  static uint32_t hash(std::string_view key) { return static_cast<uint32_t>(hash_bytes(key)); }

  // Fetching a batch's slots ahead of interning it hides most of the cache misses.
  void prefetch(uint32_t hash) const { __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]); }

  // The key must not point into this table.
  uint32_t intern(std::string_view key, uint32_t hash) {
    Slot& slot = slots_[probe(key, hash)];
    return slot.id != kVacant ? slot.id : add(slot, key, hash);
  }
  uint32_t intern(std::string_view key) { return intern(key, hash(key)); }

  std::optional<uint32_t> find(std::string_view key) const;

  // At most that many keys, evenly spread, and fewer where they are long.
  std::vector<std::string> sample(uint64_t most) const;

  void clear();

  // Makes room for about that many states, so that the table need not grow step by step.
  void expect(size_t count);

 private:
  static constexpr uint32_t kVacant = ~uint32_t{0};

  struct Slot {
    uint32_t hash = 0;
    uint32_t id = kVacant;
  };

  size_t probe(std::string_view wanted, uint32_t hash) const {
    const size_t mask = slots_.size() - 1;
    size_t index = hash & mask;
    while (slots_[index].id != kVacant &&
           (slots_[index].hash != hash || !same_bytes(key(slots_[index].id), wanted))) {
      index = (index + 1) & mask;
    }
    return index;
  }

  uint32_t add(Slot& slot, std::string_view key, uint32_t hash);
  void grow(size_t slots);
  bool finds_every_key() const;

  Budget* budget_;
  Buffer<char> bytes_;
  Buffer<uint64_t> offsets_;
  Buffer<Slot> slots_;  // open addressing: a power of two, at most three quarters full
};

}  // namespace statesum
