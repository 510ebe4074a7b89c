// The cyclic part of a decision problem.
#pragma once

#include <vector>

#include "chain/decisions/arena.h"
#include "numbers/arithmetic.h"

namespace statesum::chain {

// The last node is the only end, is worth 0, and can be reached from every node. What a run would go on to
// collect outside is part of the reward of the edge by which it leaves.
struct Game {
  const Vector& weights;  // by label
  Graph graph;
  std::vector<Owner> owners;
  Vector rewards;  // by edge

  bool decides(NodeId node) const { return owners[node] != Owner::chance; }
  NodeId end() const { return graph.size() - 1; }
  size_t index_of(const Edge& edge) const { return &edge - graph.edges_from(0).data(); }
};

struct Solution {
  Vector values;
  Policy policy;
};

}  // namespace statesum::chain
