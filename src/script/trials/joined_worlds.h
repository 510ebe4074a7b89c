// The worlds of several trials, in one heap.
//
// A sample is not stored: its item is whatever its trial appends. So a trial that reads samples is run after
// the trials that make them, each in its own world. An object that has not changed between two worlds is the
// same in both.
#pragma once

#include <span>
#include <vector>
#include "script/trials/trial.h"

namespace statesum::script {

class JoinedWorlds {
 public:
  // Fills the store's heap, which must be empty. The trials are in the order in which the script met them.
  JoinedWorlds(Store& store, std::span<Trial* const> trials);

  const Stack& stack(size_t world) const { return stacks_[world]; }
  Values roots();

  // The object's index in its own world.
  uint32_t origin_of(Value object) const { return origins_[index_of(object)]; }
  bool is_in_last_world(Value object) const { return last_[origin_of(object)] == index_of(object); }

  // The world's stack, with copies of the objects that are not frozen.
  Stack instantiate(size_t world);

 private:
  std::vector<bool> find_changed(World& world, const World* earlier) const;

  Store& store_;
  std::vector<Stack> stacks_;
  std::vector<uint32_t> origins_;
  std::vector<uint32_t> last_;  // by origin: the index of the latest copy
};

}  // namespace statesum::script
