#include "script/trials/joined_worlds.h"

#include <unordered_map>
#include "program/containers/sequences.h"

namespace statesum::script {

JoinedWorlds::JoinedWorlds(Store& store, std::span<Trial* const> trials) : store_(store) {
  const World* earlier = nullptr;
  for (Trial* trial : trials) {
    World& world = trial->world;
    const std::vector<bool> is_changed = find_changed(world, std::exchange(earlier, &world));
    const uint32_t first_new = store.heap_size();

    last_.resize(std::max(last_.size(), world.heap.size()));
    std::fill(last_.begin() + std::ssize(world.heap), last_.end(), UINT32_MAX);
    for (uint32_t index = 0; index < world.heap.size(); ++index) {
      if (!is_changed[index]) continue;
      last_[index] = index_of(store.allocate(world.heap[index].type));
      store.heap_object(last_[index]) = world.heap[index];
      origins_.push_back(index);
    }

    const auto translate = [&](Value& value) {
      if (value.is_on_heap()) value = Value::on_heap(value.type(), last_[index_of(value)]);
    };
    for (uint32_t index = first_new; index < store.heap_size(); ++index)
      for_each_value(store.heap_object(index), translate);
    for_each_value(stacks_.emplace_back(world.stack), translate);
  }

  // A global that varies keeps helpers from being summarized, and one that is not set yet is not read either.
  for (size_t world = stacks_.size() - 1; world-- > 0;) {
    for (size_t global = 0; global < stacks_[world].globals.size(); ++global) {
      const Value later = stacks_[world + 1].globals[global];
      if (!stacks_[world].globals[global].is_bound() && later.is_constant())
        stacks_[world].globals[global] = later;
    }
  }
}

// An object has changed too if one that it holds has.
std::vector<bool> JoinedWorlds::find_changed(World& world, const World* earlier) const {
  std::vector<bool> is_changed(world.heap.size(), earlier == nullptr);
  std::vector<std::vector<uint32_t>> holders(earlier == nullptr ? 0 : world.heap.size());
  std::vector<uint32_t> pending;
  for (uint32_t index = 0; index < holders.size(); ++index) {
    store_.budget().poll();
    if (index >= earlier->heap.size() || world.heap[index] != earlier->heap[index]) pending.push_back(index);
    for_each_value(world.heap[index], [&](Value item) {
      if (item.is_on_heap()) holders[index_of(item)].push_back(index);
    });
  }

  while (!pending.empty()) {
    const uint32_t index = pending.back();
    pending.pop_back();
    if (!is_changed[index]) std::ranges::copy(holders[index], std::back_inserter(pending));
    is_changed[index] = true;
  }
  return is_changed;
}

Values JoinedWorlds::roots() {
  Values roots;
  for (Stack& stack : stacks_)
    for_each_value(stack, [&](Value value) {
      if (value.is_on_heap()) roots.push_back(value);
    });
  return roots;
}

Stack JoinedWorlds::instantiate(size_t world) {
  std::unordered_map<uint32_t, Value> copies;
  const auto copy = [&](Value& value) {
    if (!value.is_on_heap() || store_.is_frozen(value)) return;
    const auto [entry, is_new] = copies.try_emplace(index_of(value));
    if (is_new) entry->second = shallow_copy(store_, value);
    value = entry->second;
  };

  Stack stack = stacks_[world];
  uint32_t next = store_.heap_size();
  for_each_value(stack, copy);
  for (; next < store_.heap_size(); ++next) for_each_value(store_.heap_object(next), copy);
  return stack;
}

}  // namespace statesum::script
