#include "script/values/memory.h"

#include <set>
#include <utility>

namespace statesum::script {
namespace {

bool is_made_of(const Object& object, const Replacements& replaced) {
  const auto is_replaced = [&](Value value) {
    return value.is_on_heap() && replaced.contains(index_of(value));
  };
  const bool is_handle = object.type == Type::view || object.type == Type::array ||
                         object.type == Type::histogram ||
                         (object.type == Type::iterator && object.flavor == Flavor::plain);
  return is_replaced(object.extra) || (is_handle && std::ranges::any_of(object.items, is_replaced));
}

}  // namespace

Memory::Memory(World& world)
    : stack_(world.stack),
      object_([&world](uint32_t index) -> Object& { return world.heap[index]; }),
      end_(static_cast<uint32_t>(world.heap.size())) {}

Memory::Memory(Machine& machine)
    : stack_(machine.stack()),
      object_([&machine](uint32_t index) -> Object& { return machine.store().heap_object(index); }),
      first_(machine.store().base_size()),
      end_(machine.store().heap_size()) {}

Value& Memory::at(const Location& location) {
  if (location.kind == Location::Kind::in_register)
    return stack_.at(stack_.frames.rbegin()[location.owner], static_cast<Operand>(location.key));
  if (location.kind == Location::Kind::global) return stack_.globals[location.key];

  Values& items = object_(location.owner).items;
  if (location.kind == Location::Kind::item) return items[location.key];

  // Attributes are in the order of their names' bits.
  auto place = items.begin();
  while (place != items.end() && place->bits() < location.key) place += 2;
  if (place == items.end() || place->bits() != location.key)
    place = items.insert(place, {Value::from_bits(location.key), Value()});
  return place[1];
}

void Memory::replace(Replacements replacements, Value lost) {
  for (size_t known = 0; std::exchange(known, replacements.size()) != replacements.size();) {
    for (uint32_t index = first_; index < end_; ++index) {
      if (is_made_of(object_(index), replacements)) replacements.emplace(index, lost);
    }
  }
  if (replacements.empty()) return;

  const auto update = [&](Value& value) {
    const auto entry = value.is_on_heap() ? replacements.find(index_of(value)) : replacements.end();
    if (entry != replacements.end()) value = entry->second;
  };
  for_each_value(stack_, update);
  for (uint32_t index = first_; index < end_; ++index) for_each_value(object_(index), update);
}

bool holds_any(const Store& store, Value value, const std::function<bool(Value)>& test) {
  std::set<uint32_t> seen;
  for (Values pending = {value}; !pending.empty();) {
    const Value next = pending.back();
    pending.pop_back();
    if (test(next)) return true;
    if (next.is_on_heap() && !next.is(Type::function) && seen.insert(index_of(next)).second)
      std::ranges::remove_copy_if(store.items(next), std::back_inserter(pending), &Value::is_constant);
  }
  return false;
}

}  // namespace statesum::script
