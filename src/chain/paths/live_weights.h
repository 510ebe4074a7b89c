#pragma once

#include <utility>
#include <vector>

#include "base/collections.h"
#include "base/invariant.h"
#include "engine/graph.h"

namespace statesum::chain {

// Kept apart from the number, since a residue of 0 proves nothing.
enum class Reach : uint8_t { none, finite, infinite };

// Numbers for only those nodes that weight has reached and not yet left.
template <class Number>
class LiveWeights {
 public:
  struct Cell {
    Number value{};
    Reach reach = Reach::none;
  };

  LiveWeights(NodeId nodes, size_t lanes) : slots_(nodes, kNoSlot), lanes_(lanes) {}

  bool holds(NodeId node) const { return slots_[node] != kNoSlot; }

  // Valid until another node is first asked for.
  Cell* cells(NodeId node) {
    if (!holds(node)) slots_[node] = new_slot();
    return &cells_[slots_[node] * lanes_];
  }

  void take(NodeId node, std::vector<Cell>& taken) {
    STATESUM_INVARIANT(taken.size() >= lanes_);
    Cell* held = cells(node);
    for (size_t lane = 0; lane < lanes_; ++lane) taken[lane] = std::exchange(held[lane], {});
    free_.push_back(std::exchange(slots_[node], kNoSlot));
  }

 private:
  static constexpr uint32_t kNoSlot = ~uint32_t{0};

  uint32_t new_slot() {
    if (!free_.empty()) return take_last(free_);

    cells_.resize(cells_.size() + lanes_);
    return static_cast<uint32_t>(cells_.size() / lanes_ - 1);
  }

  std::vector<uint32_t> slots_;
  size_t lanes_;
  std::vector<Cell> cells_;
  std::vector<uint32_t> free_;
};

}  // namespace statesum::chain
