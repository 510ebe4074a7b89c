#include "sweep/split/saved_vector.h"

#include <fmt/format.h>

#include "base/platform/system.h"

namespace statesum::sweep {

SavedVector::SavedVector(Checkpoint& checkpoint, std::string name, const Communicator& communicator)
    : checkpoint_(checkpoint), name_(std::move(name)), communicator_(communicator) {
  const std::optional<std::string> stored = checkpoint.load("head " + name_);
  if (!communicator.all_true(stored.has_value())) return;

  RecordReader record(*stored);
  head_ = {record.word(), std::string(record.text()), record.word(), record.word()};
  RecordReader::expect(head_->shards > 0 && head_->shards <= INT32_MAX && head_->generation <= 1);
}

std::string SavedVector::key_of_shard(uint64_t generation, uint64_t shard) const {
  return fmt::format("shard {} {} of {}", generation, shard, name_);
}

// A shard has its row, and then a block for each of its strips.
void SavedVector::save(uint64_t row, std::string pass, const Tiles& tiles, Budget& budget) {
  const int64_t began = coarse_nanoseconds();
  const Head head = {row, std::move(pass), static_cast<uint64_t>(communicator_.size()),
                     head_ ? 1 - head_->generation : 0};

  SealedWriter shard = checkpoint_.create(key_of_shard(head.generation, communicator_.rank()));
  shard.write(RecordWriter().word(row).word(head.shards).bytes());
  const size_t tile_bytes = tiles.tile_words() * sizeof(uint64_t);
  std::string block;
  for (size_t strip = communicator_.rank(); strip < tiles.deal().strips(); strip += communicator_.size()) {
    budget.poll();
    block.clear();
    for (uint64_t index = 0; index < tiles.deal().tiles_in(strip); ++index)
      block.append(reinterpret_cast<const char*>(tiles.tile(tiles.deal().first_place(strip) + index)),
                   tile_bytes);
    shard.write(block);
  }
  shard.commit();

  communicator_.barrier();
  if (communicator_.rank() == 0) {
    checkpoint_.save(
        "head " + name_,
        RecordWriter().word(row).text(head.pass).word(head.shards).word(head.generation).bytes());
    if (head_) remove_shards(head_->generation, head_->shards);
  }
  communicator_.barrier();

  head_ = head;
  checkpoint_.note_saved(began);
}

void SavedVector::restore(const Layout& layout, Tiles& tiles, Budget& budget) const {
  tiles.reset(layout);
  const Deal& deal = tiles.deal();
  const size_t tile_bytes = tiles.tile_words() * sizeof(uint64_t);

  const bool is_dealt_alike = std::cmp_equal(head_->shards, communicator_.size());
  for (uint64_t number = 0; number < head_->shards; ++number) {
    if (is_dealt_alike && std::cmp_not_equal(number, communicator_.rank())) continue;
    SealedReader shard = checkpoint_.open(key_of_shard(head_->generation, number));
    if (shard.read() != RecordWriter().word(head_->row).word(head_->shards).bytes())
      throw shard.damaged("it is from another save");

    for (size_t strip = number; strip < deal.strips(); strip += head_->shards) {
      budget.poll();
      const std::string block = shard.read();
      if (block.size() != deal.tiles_in(strip) * tile_bytes) throw shard.damaged("it has the wrong size");
      if (std::cmp_not_equal(strip % communicator_.size(), communicator_.rank())) continue;

      for (uint64_t index = 0; index < deal.tiles_in(strip); ++index)
        std::memcpy(tiles.tile(deal.first_place(strip) + index), block.data() + index * tile_bytes,
                    tile_bytes);
    }
    shard.expect_end();
  }
}

void SavedVector::discard() {
  if (!head_ || communicator_.rank() != 0) return;
  checkpoint_.remove("head " + name_);
  for (const uint64_t generation : {0, 1}) remove_shards(generation, head_->shards);
}

void SavedVector::remove_shards(uint64_t generation, uint64_t count) const {
  for (uint64_t shard = 0; shard < count; ++shard) checkpoint_.remove(key_of_shard(generation, shard));
}

}  // namespace statesum::sweep
