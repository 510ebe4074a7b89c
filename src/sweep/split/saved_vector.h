// The split sweep's vector in a checkpoint: a file for each rank's shard, and a head that says which are
// current.
//
// The shards of a save get new names, and only then is the head replaced. So a run that is killed at any
// moment leaves one whole save. Any number of ranks can read it.
#pragma once

#include <optional>
#include <string>

#include "sweep/split/tiles.h"
#include "sweep/steps/saving.h"

namespace statesum::sweep {

class SavedVector {
 public:
  struct Head {
    uint64_t row = 0;  // how many are swept
    std::string pass;  // what the arithmetic needs to go on
    uint64_t shards = 0;
    uint64_t generation = 0;  // 0 or 1, in turn
  };

  // The communicator joins the ranks that share the vector. It reads the head, if there is one.
  SavedVector(Checkpoint& checkpoint, std::string name, const Communicator& communicator);

  static bool exists(const Checkpoint& checkpoint, const std::string& name) {
    return checkpoint.has("head " + name);
  }

  const std::optional<Head>& head() const { return head_; }

  void restore(const Layout& layout, Tiles& tiles, Budget& budget) const;
  void save(uint64_t row, std::string pass, const Tiles& tiles, Budget& budget);
  void discard();

 private:
  std::string key_of_shard(uint64_t generation, uint64_t shard) const;
  void remove_shards(uint64_t generation, uint64_t count) const;

  Checkpoint& checkpoint_;
  std::string name_;
  const Communicator& communicator_;
  std::optional<Head> head_;
};

}  // namespace statesum::sweep
