#include "process/games/luggage.h"

#include <unordered_set>

#include "base/collections.h"
#include "program/values/card_handles.h"

namespace statesum {
namespace {

// Markers from here on mean nothing to the machine.
constexpr uint64_t kFirstTicket = 64;

}  // namespace

// The machine looks at guesses about order when a fault is caught, so those stay. So do the registers of a
// generator, which move into its object at a `yield`.
std::vector<Bag> Luggage::bags_of(const Stack& stack) {
  using enum Register::Role;
  std::vector<Bag> bags;
  for (const Frame& frame : stack.frames) {
    if (frame.code->is_prelude || frame.code->is_generator) continue;
    for (uint32_t reg = 0; reg < frame.code->registers.size(); ++reg) {
      const Register::Role role = frame.code->registers[reg].role;
      if (stack.registers[frame.base + reg].is_bound() && role != loop_position && role != order_guess &&
          role != search_order_guess)
        bags.push_back({frame.base + reg, role == loop_source ? 2U : 1U});
    }
  }
  return bags;
}

std::optional<size_t> Luggage::bag_of(Value value) {
  if (!value.is(Type::marker) || value.payload() < kFirstTicket) return std::nullopt;
  return (value.payload() - kFirstTicket) / 2;
}

std::optional<size_t> Luggage::set_aside(std::span<const Bag> bags) {
  values_.assign(2 * bags.size(), Value());
  objects_.clear();
  packed_.clear();
  for (size_t bag = 0; bag < bags.size(); ++bag) {
    for (size_t index = 2 * bag; index < 2 * bag + bags[bag].count; ++index) {
      Value& reg = machine_.stack().registers[bags[bag].first + index % 2];
      values_[index] = std::exchange(reg, Value::of(Type::marker, kFirstTicket + index));
      if (!pack(values_[index], bag)) return bag;
    }
  }
  return find_shared();
}

bool Luggage::pack(Value& value, size_t bag) {
  if (machine_.runtime().kind_of(value) != nullptr && !value.is(Type::linear) && !value.is(Type::history))
    return false;
  if (!is_own(value)) return true;

  // The machine looks for a tallied list too when a fault is caught.
  if (store_.object(value).flavor == Flavor::tallied) return false;

  constexpr size_t kMostObjects = 256;  // which also bounds the depth of this recursion
  const auto [entry, is_new] =
      packed_.try_emplace(value.payload(), Packed{static_cast<uint32_t>(objects_.size()), bag});
  const uint32_t place = entry->second.place;
  if (is_new) {
    Object copy = store_.object(value);
    objects_.emplace_back();
    const auto packs = [&](Value& item) { return pack(item, bag); };
    if (place == kMostObjects || !packs(copy.extra) || !std::ranges::all_of(copy.items, packs)) return false;
    objects_[place] = std::move(copy);
  }
  value = Value::on_heap(value.type(), store_.base_size() + place);
  return true;
}

std::optional<size_t> Luggage::find_shared() {
  const Stack& stack = machine_.stack();
  Values pending = stack.registers;
  pending.insert(pending.end(), stack.globals.begin(), stack.globals.end());
  for (const Frame& frame : stack.frames) pending.push_back(frame.generator);

  std::unordered_set<uint64_t> seen;
  while (!pending.empty()) {
    Value value = take_last(pending);
    if (value.is(Type::card)) value = pool_of(value);
    if (!is_own(value) || !seen.insert(value.payload()).second) continue;
    if (const auto entry = packed_.find(value.payload()); entry != packed_.end()) return entry->second.bag;
    pending.insert(pending.end(), store_.items(value).begin(), store_.items(value).end());
    pending.push_back(store_.object(value).extra);
  }
  return std::nullopt;
}

void Luggage::put_back() const {
  const uint32_t offset = store_.heap_size() - store_.base_size();
  const auto moved = [&](Value value) {
    const bool is_packed = value.is_on_heap() && value.payload() >= store_.base_size();
    return is_packed ? Value::on_heap(value.type(), value.payload() + offset) : value;
  };
  for (const Object& packed : objects_) {
    Object& object = store_.edit(store_.allocate(packed.type)) = packed;
    object.extra = moved(object.extra);
    for (Value& item : object.items) item = moved(item);
  }
  for (Value& reg : machine_.stack().registers) {
    if (bag_of(reg)) reg = moved(values_[reg.payload() - kFirstTicket]);
  }
}

}  // namespace statesum
