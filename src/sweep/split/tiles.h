// The split sweep's one copy of the vector, or this rank's shard of it.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "base/communicator.h"
#include "sweep/circuits/kernels.h"
#include "sweep/circuits/layout.h"

namespace statesum::sweep {

struct FreeWords {
  void operator()(uint64_t* words) const { std::free(words); }
};

// Memory that is aligned for vectors, on huge pages where the system offers them, and not yet filled.
using AlignedWords = std::unique_ptr<uint64_t[], FreeWords>;
AlignedWords allocate_words(size_t count);

// The strips of a layout are dealt to the ranks in turn. A rank's *places* number the tiles of its own
// strips.
class Deal {
 public:
  Deal() = default;
  Deal(const Layout& layout, int ranks);

  struct Seat {
    int rank;
    uint64_t place;
  };

  // Of the tile with this place in the whole layout.
  Seat seat_of(uint64_t whole_place) const;

  size_t strips() const { return own_starts_.size(); }
  uint64_t tiles_in(size_t strip) const { return whole_starts_[strip + 1] - whole_starts_[strip]; }
  uint64_t first_place(size_t strip) const { return own_starts_[strip]; }
  uint64_t tiles_of(int rank) const { return totals_[rank]; }

 private:
  std::vector<uint64_t> whole_starts_;  // by strip, with one more at the end
  std::vector<uint64_t> own_starts_;
  std::vector<uint64_t> totals_;
};

// A pool of tiles, and a table that says which of them holds each place of the current layout. A strip's
// outputs go into the tiles that its inputs came from, so within a rank nothing is copied between half rows.
class Tiles {
 public:
  // The communicator joins the ranks that share the vector. Planes after the first repeat the pool, for a
  // pass with several words to a state; they are neither filled nor delivered.
  Tiles(uint64_t capacity, uint32_t lanes, size_t planes, const Communicator& communicator);

  size_t tile_words() const { return tile_words_; }
  size_t plane_words() const { return capacity_ * tile_words_; }

  // Takes on the layout, with tiles that are still to be filled.
  void reset(const Layout& layout);

  const Deal& deal() const { return deal_; }
  size_t size() const { return table_.size(); }
  uint64_t* tile(size_t place) const { return in_pool(table_[place]); }

  // Moves on to the next layout. The strips, which lack their slots, must be run, and then `deliver` called.
  const std::vector<Strip>& begin(const HalfRow& half_row);

  // Sends the outputs that belong to other ranks, and takes in theirs.
  void deliver(Budget& budget);

 private:
  // The tiles that go to another rank, and the places for those that come from it, both in the same order.
  struct Post {
    std::vector<uint32_t> outgoing;
    std::vector<uint32_t> incoming;
  };

  uint64_t* in_pool(uint32_t tile) const { return pool_.get() + tile * tile_words_; }
  uint32_t take_vacant();
  void list_strips(const HalfRow& half_row);
  void seat_outputs(const HalfRow& half_row);
  void deliver_part(uint64_t part, uint64_t parts);

  const Communicator& communicator_;
  uint64_t capacity_;
  size_t tile_words_;
  AlignedWords pool_;
  uint32_t never_used_ = 0;
  std::vector<uint32_t> vacant_;

  Deal deal_;
  std::vector<uint32_t> table_;

  // For each strip, the tiles that it reads or writes, whichever are more.
  std::vector<uint32_t> owned_;
  std::vector<Strip> strips_;

  std::vector<Post> posts_;  // by rank
};

}  // namespace statesum::sweep
