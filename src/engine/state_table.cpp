#include "engine/state_table.h"

#include "base/failure.h"
#include "base/system.h"

namespace statesum {

StateTable::StateTable(Budget& budget) : budget_(&budget), slots_(16) {
  offsets_.push_back(0);
}

uint32_t StateTable::add(Slot& slot, std::string_view key, uint32_t hash) {
  const uint32_t id = size();
  slot = {hash, id};
  bytes_.append(key);
  offsets_.push_back(bytes_.size());
  if (id >= slots_.size() / 4 * 3) grow();
  return id;
}

std::optional<uint32_t> StateTable::find(std::string_view key) const {
  const uint32_t id = slots_[probe(key, hash(key))].id;
  return id == kVacant ? std::nullopt : std::optional(id);
}

void StateTable::clear() {
  bytes_.clear();
  offsets_.truncate(1);
  std::ranges::fill(slots_, Slot{});
}

void StateTable::grow() {
  if (slots_.size() > kVacant) throw too_large("there are more than three billion states");
  budget_->reserve(2.0 * slots_.size() * sizeof(Slot), "the table of states");

  std::vector<Slot> larger;
  larger.reserve(2 * slots_.size());
  prefer_huge_pages(larger.data(), larger.capacity() * sizeof(Slot));
  larger.resize(2 * slots_.size());
  const size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.id == kVacant) continue;
    size_t index = slot.hash & mask;
    while (larger[index].id != kVacant) index = (index + 1) & mask;
    larger[index] = slot;
  }
  slots_.swap(larger);
}

}  // namespace statesum
