#include "sweep/split/tiles.h"

#include <algorithm>
#include <stdexcept>

#include "base/collections.h"
#include "base/invariant.h"
#include "base/platform/blocks.h"

namespace statesum::sweep {
namespace {

// About this many tiles leave a rank at a time.
constexpr uint64_t kTilesPerDelivery = 2048;

std::span<const uint32_t> part_of(const std::vector<uint32_t>& items, uint64_t part, uint64_t parts) {
  return {items.data() + items.size() * part / parts, items.data() + items.size() * (part + 1) / parts};
}

// No tile has two places, or is both in use and vacant.
bool are_distinct(std::vector<uint32_t> tiles, const std::vector<uint32_t>& vacant) {
  tiles.insert(tiles.end(), vacant.begin(), vacant.end());
  std::ranges::sort(tiles);
  return std::ranges::adjacent_find(tiles) == tiles.end();
}

std::span<char> as_chars(std::vector<uint64_t>& words) {
  return {reinterpret_cast<char*>(words.data()), words.size() * sizeof(uint64_t)};
}

}  // namespace

AlignedWords allocate_words(size_t count) {
  return AlignedWords(static_cast<uint64_t*>(allocate_aligned(count * sizeof(uint64_t))));
}

Deal::Deal(const Layout& layout, int ranks) : whole_starts_{0}, totals_(ranks) {
  for (size_t group = 0; group < layout.resting.size(); ++group) {
    const uint64_t tiles = layout.tiles_per_strip(group);
    for (uint64_t strip = 0; strip < layout.blocks_of(layout.resting[group]); ++strip) {
      uint64_t& total = totals_[strips() % ranks];
      own_starts_.push_back(std::exchange(total, total + tiles));
      whole_starts_.push_back(whole_starts_.back() + tiles);
    }
  }
}

Deal::Seat Deal::seat_of(uint64_t whole_place) const {
  if (totals_.size() == 1) return {0, whole_place};
  const size_t strip = std::ranges::upper_bound(whole_starts_, whole_place) - whole_starts_.begin() - 1;
  return {static_cast<int>(strip % totals_.size()), own_starts_[strip] + whole_place - whole_starts_[strip]};
}

// A delivery cuts each list into equal parts, so it holds at most two tiles a rank more than before or after
// it.
Tiles::Tiles(uint64_t capacity, uint32_t lanes, size_t planes, const Communicator& communicator)
    : communicator_(communicator),
      capacity_(capacity + 2 * communicator.size()),
      tile_words_(words_in_tile(lanes)),
      pool_(allocate_words(planes * plane_words())),
      posts_(communicator.size()) {}

void Tiles::reset(const Layout& layout) {
  deal_ = Deal(layout, communicator_.size());
  table_.resize(deal_.tiles_of(communicator_.rank()));
  vacant_.clear();
  never_used_ = 0;
  for (uint32_t& tile : table_) tile = take_vacant();
}

uint32_t Tiles::take_vacant() {
  if (!vacant_.empty()) return take_last(vacant_);
  if (never_used_ == capacity_) throw std::logic_error("the plan has reserved too few tiles");
  return never_used_++;
}

const std::vector<Strip>& Tiles::begin(const HalfRow& half_row) {
  STATESUM_INVARIANT(are_distinct(table_, vacant_));
  list_strips(half_row);
  deal_ = Deal(*half_row.after, communicator_.size());
  table_.resize(deal_.tiles_of(communicator_.rank()));
  seat_outputs(half_row);

  // Tiles fall vacant only now, since strips run in any order.
  for (const Strip& strip : strips_) {
    const size_t inputs = strip.circuit->input_tiles();
    const size_t outputs = strip.circuit->output_tiles();
    if (inputs > outputs) vacant_.insert(vacant_.end(), strip.tiles + outputs, strip.tiles + inputs);
  }
  return strips_;
}

void Tiles::list_strips(const HalfRow& half_row) {
  strips_.clear();
  owned_.resize(half_row.tiles_needed_by(communicator_.size()));

  uint32_t* owned = owned_.data();
  const uint32_t* held = table_.data();
  uint64_t number = 0;
  for (const HalfRow::Task& task : half_row.tasks) {
    const size_t inputs = task.circuit.input_tiles();
    for (uint64_t strip = 0; strip < task.strips; ++strip) {
      if (std::cmp_not_equal(number++ % communicator_.size(), communicator_.rank())) continue;
      strips_.push_back({&task.circuit, pool_.get(), owned});
      owned = std::copy_n(held, inputs, owned);
      held += inputs;
      for (size_t count = inputs; count < task.places.size(); ++count) *owned++ = take_vacant();
    }
  }
}

// One output of all the strips of a task lies in consecutive places of one later strip.
void Tiles::seat_outputs(const HalfRow& half_row) {
  const uint64_t ranks = communicator_.size();
  const uint64_t rank = communicator_.rank();
  const Strip* strips = strips_.data();
  uint64_t first_rank = 0;  // of the task's first strip

  for (const HalfRow::Task& task : half_row.tasks) {
    const uint64_t first_own = (rank + ranks - first_rank) % ranks;
    const uint64_t own_count = (task.strips + ranks - 1 - first_own) / ranks;

    for (size_t output = 0; output < task.places.size(); ++output) {
      const Deal::Seat seat = deal_.seat_of(task.places[output]);
      if (seat.rank != communicator_.rank()) {
        for (uint64_t own = 0; own < own_count; ++own)
          posts_[seat.rank].outgoing.push_back(strips[own].tiles[output]);
        continue;
      }

      for (uint64_t own = 0; own < own_count; ++own)
        table_[seat.place + first_own + own * ranks] = strips[own].tiles[output];
      for (uint64_t index = 0; ranks > 1 && index < task.strips; ++index) {
        const uint64_t sender = (first_rank + index) % ranks;
        if (sender != rank) posts_[sender].incoming.push_back(seat.place + index);
      }
    }
    strips += own_count;
    first_rank = (first_rank + task.strips) % ranks;
  }
}

void Tiles::deliver(Budget& budget) {
  if (communicator_.size() == 1) return;

  const uint64_t parts = capacity_ / kTilesPerDelivery + 1;
  for (uint64_t part = 0; part < parts; ++part) {
    budget.poll();
    deliver_part(part, parts);
  }
  for (Post& post : posts_) post = {};
}

// All that leaves is packed before anything comes in, and so makes room for it.
void Tiles::deliver_part(uint64_t part, uint64_t parts) {
  std::vector<std::vector<uint64_t>> parcels(communicator_.size());
  for (int rank = 0; rank < communicator_.size(); ++rank) {
    for (const uint32_t tile : part_of(posts_[rank].outgoing, part, parts)) {
      parcels[rank].insert(parcels[rank].end(), in_pool(tile), in_pool(tile) + tile_words_);
      vacant_.push_back(tile);
    }
  }

  std::vector<uint64_t> received;
  for (int turn = 1; turn < communicator_.size(); ++turn) {
    const std::span<const uint32_t> places =
        part_of(posts_[communicator_.sender_in(turn)].incoming, part, parts);
    received.resize(places.size() * tile_words_);
    communicator_.send_receive(turn, as_chars(parcels[communicator_.receiver_in(turn)]), as_chars(received));

    for (size_t index = 0; index < places.size(); ++index) {
      table_[places[index]] = take_vacant();
      std::copy_n(received.data() + index * tile_words_, tile_words_, tile(places[index]));
    }
  }
}

}  // namespace statesum::sweep
