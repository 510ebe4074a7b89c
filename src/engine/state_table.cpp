#include "engine/state_table.h"

#include <bit>

#include "base/failure.h"

namespace statesum {

StateTable::StateTable(Budget& budget) : budget_(&budget) {
  constexpr size_t kFirstSlots = 16;
  std::fill_n(slots_.extend(kFirstSlots), kFirstSlots, Slot{});
  offsets_.push_back(0);
}

// A new state is the likeliest to be asked for again, so it takes the first slot of its search. The state
// that was there moves to the vacant one, which its own search still reaches.
uint32_t StateTable::add(Slot& slot, std::string_view key, uint32_t hash) {
  const uint32_t id = size();
  Slot& first = slots_[hash & (slots_.size() - 1)];
  slot = first;
  first = {hash, id};
  bytes_.append(key);
  offsets_.push_back(bytes_.size());
  if (id >= slots_.size() / 4 * 3) grow(2 * slots_.size());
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

void StateTable::expect(size_t count) {
  const size_t slots = std::bit_ceil(count + count / 3 + 1);
  if (slots > slots_.size()) grow(slots);
}

void StateTable::grow(size_t slots) {
  if (slots / 2 > kVacant) throw too_large("there are more than three billion states");
  budget_->reserve(static_cast<double>(slots) * sizeof(Slot), "the table of states");

  Buffer<Slot> larger;
  std::fill_n(larger.extend(slots), slots, Slot{});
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
