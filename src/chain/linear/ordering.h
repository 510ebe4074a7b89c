// The plan of a sparse elimination: the order of the pivots, and the dense fronts in which they are taken.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.h"
#include "engine/graph.h"

namespace statesum::chain {

// An order by approximate minimum degree, with edges taken both ways.
struct Ordering {
  std::vector<NodeId> node_at;
  double entries = 0;  // about how many numbers the factors hold
  double work = 0;     // about how many multiplications they take
};

Ordering order_pivots(const Graph& graph, Budget& budget);

// Pivots that follow each other and touch the same later nodes share one dense matrix, a front. What is left
// of it once they are taken is added into the front of its first later node.
class FrontTree {
 public:
  static constexpr uint32_t kNone = ~uint32_t{0};

  struct Front {
    uint64_t first_member;
    uint32_t size;
    uint32_t pivots;
    uint32_t first_child = kNone;
    uint32_t next_sibling = kNone;
  };

  FrontTree(const Graph& graph, const Ordering& ordering, Budget& budget);

  // Children come before their parents.
  std::span<const Front> fronts() const { return fronts_; }

  // In the order of elimination, so the pivots come first.
  std::span<const NodeId> members(const Front& front) const {
    return {members_.data() + front.first_member, front.size};
  }

  const Graph& reversed() const { return reversed_; }

 private:
  Graph reversed_;
  std::vector<Front> fronts_;
  std::vector<NodeId> members_;
};

}  // namespace statesum::chain
