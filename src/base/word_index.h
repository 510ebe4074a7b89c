// Numbers distinct words from 0, by linear probing. A look-up costs one cache miss, where std::unordered_map
// has two or three.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/hash.h"

namespace statesum {

class WordIndex {
 public:
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void clear() { *this = WordIndex(); }

  std::optional<size_t> find(uint64_t word) const {
    const uint32_t number = empty() ? kVacant : slots_[probe(word)].number;
    return number == kVacant ? std::nullopt : std::optional<size_t>(number);
  }

  // The word must be new.
  void push_back(uint64_t word) {
    if (4 * (size_ + 1) > 3 * slots_.size()) grow();
    slots_[probe(word)] = {word, static_cast<uint32_t>(size_++)};
  }

 private:
  static constexpr uint32_t kVacant = UINT32_MAX;
  static constexpr size_t kFewestSlots = 32;

  struct Slot {
    uint64_t word = 0;
    uint32_t number = kVacant;
  };

  size_t probe(uint64_t word) const {
    const size_t mask = slots_.size() - 1;
    size_t place = mix(0, word) & mask;
    while (slots_[place].number != kVacant && slots_[place].word != word) place = (place + 1) & mask;
    return place;
  }

  void grow() {
    std::vector<Slot> old(std::max(kFewestSlots, 2 * slots_.size()));
    old.swap(slots_);
    for (const Slot slot : old) {
      if (slot.number != kVacant) slots_[probe(slot.word)] = slot;
    }
  }

  std::vector<Slot> slots_;  // a power of two of them
  size_t size_ = 0;
};

}  // namespace statesum
