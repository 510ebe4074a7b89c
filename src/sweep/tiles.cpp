#include "sweep/tiles.h"

#include <sys/mman.h>

#include <algorithm>

namespace statesum::sweep {

AlignedWords::AlignedWords(size_t count) {
  constexpr size_t kHugePage = size_t{2} << 20;
  constexpr size_t kCacheLine = 64;

  const size_t alignment = count * sizeof(uint64_t) < kHugePage ? kCacheLine : kHugePage;
  const size_t bytes = (count * sizeof(uint64_t) / alignment + 1) * alignment;
  words_.reset(static_cast<uint64_t*>(std::aligned_alloc(alignment, bytes)));
  if (!words_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (alignment == kHugePage) madvise(words_.get(), bytes, MADV_HUGEPAGE);
#endif
}

void Tiles::reset(uint64_t first) {
  std::fill_n(pool_.data(), kTileWords, 0);
  pool_.data()[0] = first;
  table_ = {0};
  vacant_.clear();
  never_used_ = 1;
}

uint32_t Tiles::take_vacant() {
  if (vacant_.empty()) return never_used_++;
  const uint32_t tile = vacant_.back();
  vacant_.pop_back();
  return tile;
}

const std::vector<Strip>& Tiles::begin(const HalfRow& half_row) {
  strips_.clear();
  owned_.resize(half_row.tiles_needed);

  uint32_t* owned = owned_.data();
  const uint32_t* held = table_.data();
  for (const HalfRow::Task& task : half_row.tasks) {
    const size_t inputs = task.circuit.inputs.size() / kLanes;
    for (uint64_t strip = 0; strip < task.strips; ++strip, held += inputs) {
      strips_.push_back({&task.circuit, pool_.data(), owned});
      owned = std::copy_n(held, inputs, owned);
      for (size_t count = inputs; count < task.places.size(); ++count) *owned++ = take_vacant();
    }
  }

  // Tiles fall vacant only now, since strips run in any order.
  table_.resize(half_row.after->tiles());
  auto strip = strips_.begin();
  for (const HalfRow::Task& task : half_row.tasks) {
    const size_t inputs = task.circuit.inputs.size() / kLanes;
    const size_t outputs = task.places.size();
    for (uint64_t index = 0; index < task.strips; ++index, ++strip) {
      for (size_t output = 0; output < outputs; ++output)
        table_[task.places[output] + index] = strip->tiles[output];
      if (inputs > outputs) vacant_.insert(vacant_.end(), strip->tiles + outputs, strip->tiles + inputs);
    }
  }
  return strips_;
}

}  // namespace statesum::sweep
