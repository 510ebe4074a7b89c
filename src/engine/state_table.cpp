#include "engine/state_table.h"

#include <algorithm>
#include <bit>

#include "base/failure.h"
#include "base/invariant.h"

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
  key.copy(bytes_.extend(key.size()), key.size());
  offsets_.push_back(bytes_.size());
  if (id >= slots_.size() / 4 * 3) grow(2 * slots_.size());
  STATESUM_INVARIANT(std::has_single_bit(slots_.size()) && size() <= slots_.size() / 4 * 3);
  return id;
}

std::optional<uint32_t> StateTable::find(std::string_view key) const {
  const uint32_t id = slots_[probe(key, hash(key))].id;
  return id == kVacant ? std::nullopt : std::optional(id);
}

bool StateTable::finds_every_key() const {
  const auto is_found = [&](const Slot& slot) {
    return slot.id != kVacant && &slots_[probe(key(slot.id), slot.hash)] == &slot;
  };
  return std::ranges::count_if(slots_, is_found) == size();
}

std::vector<std::string> StateTable::sample(uint64_t most) const {
  constexpr uint64_t kBytesForEach = 200;
  std::vector<std::string> keys;
  if (size() == 0) return keys;

  const uint64_t count = std::min(most, most * kBytesForEach / key(size() - 1).size() + 1);
  for (uint64_t id = 0; id < size(); id += size() / count + 1) keys.emplace_back(key(id));
  return keys;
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

// In place: a state moves to where it was or earlier, or into the new part, so none has to pass one that is
// still to move. That does not hold for the states at the start, whose search may have begun at the end.
void StateTable::grow(size_t slots) {
  if (slots / 2 > kVacant) throw too_large("there are more than three billion states");
  const size_t old_size = slots_.size();
  budget_->reserve(static_cast<double>(slots - old_size) * sizeof(Slot), "the table of states");
  std::fill_n(slots_.extend(slots - old_size), slots - old_size, Slot{});

  const auto place = [table = slots_.data(), mask = slots - 1](Slot slot) {
    size_t index = slot.hash & mask;
    while (table[index].id != kVacant) index = (index + 1) & mask;
    table[index] = slot;
  };

  std::vector<Slot> at_start;
  for (size_t index = 0; slots_[index].id != kVacant; ++index)
    at_start.push_back(std::exchange(slots_[index], {}));
  for (Slot& slot : std::span(slots_.data(), old_size)) {
    if (slot.id != kVacant) place(std::exchange(slot, {}));
  }
  std::ranges::for_each(at_start, place);
  STATESUM_INVARIANT(finds_every_key());
}

}  // namespace statesum
