// The split sweep's one copy of the vector.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "sweep/split_plan.h"

namespace statesum::sweep {

// Memory that is aligned for vectors, on huge pages where the system offers them, and not yet filled.
class AlignedWords {
 public:
  AlignedWords() = default;
  explicit AlignedWords(size_t count);

  uint64_t* data() const { return words_.get(); }

 private:
  struct Free {
    void operator()(uint64_t* words) const { std::free(words); }
  };

  std::unique_ptr<uint64_t, Free> words_;
};

// A pool of tiles, and a table that says which of them holds each place of the current layout. A strip's
// outputs go into the tiles that its inputs came from, so nothing is copied between half rows.
class Tiles {
 public:
  explicit Tiles(uint64_t capacity) : pool_(capacity * kTileWords) {}

  // Leaves a single state, which holds these bits.
  void reset(uint64_t first);

  size_t size() const { return table_.size(); }
  const uint64_t* tile(size_t place) const { return pool_.data() + size_t{table_[place]} * kTileWords; }

  // Moves on to the next layout. The strips, which lack their slots, must be run before anything else.
  const std::vector<Strip>& begin(const HalfRow& half_row);

 private:
  uint32_t take_vacant();

  AlignedWords pool_;
  uint32_t never_used_ = 0;
  std::vector<uint32_t> vacant_;
  std::vector<uint32_t> table_;

  // For each strip, the tiles that it reads or writes, whichever are more.
  std::vector<uint32_t> owned_;
  std::vector<Strip> strips_;
};

}  // namespace statesum::sweep
