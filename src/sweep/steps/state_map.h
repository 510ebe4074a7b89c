// Takes a state to another in which each rule's node has gone to another rule, under another number.
#pragma once

#include <vector>

#include "sweep/steps/packing.h"

namespace statesum::sweep {

struct StateMap {
  struct Node {
    Field from;
    Field to;
    std::vector<uint32_t> images;

    auto operator<=>(const Node&) const = default;
  };

  uint32_t words_before = 1;
  uint32_t words_after = 1;
  std::vector<Node> nodes;  // ascending, so that equal maps compare equal

  // The image's words must be 0 at first. False if some node has no image, so that no sweep has that state.
  bool apply(const uint64_t* state, uint64_t* image) const {
    for (const Node& node : nodes) {
      const uint64_t own = node.from.get(state);
      if (own >= node.images.size() || node.images[own] > node.to.mask) return false;
      node.to.set(image, node.images[own]);
    }
    return true;
  }

  auto operator<=>(const StateMap&) const = default;
};

}  // namespace statesum::sweep
