#pragma once

#include "program/machine/machine.h"

namespace statesum {

// A copy of a run, from which the machine takes each option of a draw in turn.
class Snapshot {
 public:
  void save(Machine& machine);
  void restore(Machine& machine) const;

 private:
  Stack stack_;
  Value weight_;

  // Those beyond `object_count_` are kept for their allocated memory.
  std::vector<Object> objects_;
  size_t object_count_ = 0;
};

}  // namespace statesum
