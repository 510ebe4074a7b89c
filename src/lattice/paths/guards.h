// The conditions under which the tracer's paths are taken.
#pragma once

#include <utility>
#include <vector>

#include "lattice/terms/terms.h"

namespace statesum::lattice {

using Guard = uint32_t;

// A tree. A guard holds where its parent does and its own test is true, so the two branches of an `if` are
// siblings, and are known to add up to their parent without any work on the tests.
class Guards {
 public:
  static constexpr Guard kAlways = 0;

  explicit Guards(Terms& terms) : terms_(terms), nodes_(1) {}

  Guard parent(Guard guard) const { return nodes_[guard].parent; }
  uint32_t depth(Guard guard) const { return nodes_[guard].depth; }

  Guard common_ancestor(Guard a, Guard b) const;

  // The guards for the test being true, and being false.
  std::pair<Guard, Guard> split(Guard guard, Value test);
  Guard narrow(Guard guard, Value test);

  // No run gets past this guard: it is dropped, or is an error.
  void end(Guard guard);

  // The guard's own test, or True if no run that is left fails it.
  Value test(Guard guard) const;

  Value test_as_written(Guard guard) const { return nodes_[guard].test; }

  // All the tests up to the root. It is right for the runs that have not ended so far.
  Value condition(Guard guard);

  // Whether the condition is seen to contradict the last few tests.
  bool rules_out(Guard guard, Value condition);

 private:
  struct Node {
    Guard parent = kAlways;
    Guard sibling = kAlways;  // the root, if it has none
    uint32_t depth = 0;
    bool has_ended = false;
    Value test = kTrue;
    Value condition;  // once it has been asked for
  };

  Terms& terms_;
  std::vector<Node> nodes_;
};

}  // namespace statesum::lattice
