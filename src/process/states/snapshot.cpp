#include "process/states/snapshot.h"

namespace statesum {
namespace {

// For a few items a plain loop is several times as quick as the call to memmove that assignment makes.
template <class Item>
inline void copy_items(const std::vector<Item>& from, std::vector<Item>& to) {
  if (to.size() != from.size()) to.resize(from.size());
  for (size_t i = 0; i < from.size(); ++i) to[i] = from[i];
}

}  // namespace

void Snapshot::save(Machine& machine) {
  Store& store = machine.store();
  copy_items(machine.stack().frames, stack_.frames);
  copy_items(machine.stack().registers, stack_.registers);
  copy_items(machine.stack().globals, stack_.globals);
  weight_ = machine.runtime().weight;

  object_count_ = store.heap_size() - store.base_size();
  if (objects_.size() < object_count_) objects_.resize(object_count_);
  for (uint32_t i = 0; i < object_count_; ++i) objects_[i] = store.heap_object(store.base_size() + i);
}

void Snapshot::restore(Machine& machine) const {
  Store& store = machine.store();
  copy_items(stack_.frames, machine.stack().frames);
  copy_items(stack_.registers, machine.stack().registers);
  copy_items(stack_.globals, machine.stack().globals);
  machine.runtime().weight = weight_;

  store.drop_state();
  for (size_t i = 0; i < object_count_; ++i) store.edit(store.allocate(objects_[i].type)) = objects_[i];
}

}  // namespace statesum
