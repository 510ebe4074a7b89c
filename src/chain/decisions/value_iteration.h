// Value iteration in doubles, for one or two players, with a proof of its bounds.
//
// Let T be one step of the game. Where low < T(low) at every node, the player has picks that earn at least
// `low` whatever the opponent does, and by which an endless run gains without bound. T(high) < high gives
// the opponent the like. A run under both sets of picks therefore ends, and neither side can pass the bounds.
// So each step is moved outwards by a little more than its rounding, and the fixed point of that is checked.
// It has none where a side can stall for free.
#pragma once

#include "chain/decisions/arena.h"
#include "chain/decisions/scores.h"

namespace statesum::chain {

class ValueIteration {
 public:
  using Bounds = DoubleScores::Number;

  // The game is built a node at a time. The node after the last is its only end, and is worth 0.
  void add_edge(NodeId target, Bounds weight, Bounds reward) { moves_.push_back({reward, weight, target}); }
  void finish_node(Owner owner) { nodes_.push_back({moves_.size(), owner}); }
  void clear();

  // True if the values are proved. Otherwise they and the picks are a guess. Throws PrecisionLost.
  bool run(Budget& budget);

  Bounds value(NodeId node) const { return values_[node]; }
  const Policy& policy() const { return policy_; }

 private:
  struct Move {
    Bounds reward;
    Bounds weight;
    NodeId target;
  };

  struct Node {
    size_t end_of_moves;
    Owner owner;
  };

  std::span<const Move> moves_of(NodeId node) const;
  void order_nodes();
  double sweep();
  bool check_and_pick();

  std::vector<Move> moves_;
  std::vector<Node> nodes_;
  std::vector<NodeId> order_;
  std::vector<Bounds> values_;
  Policy policy_;
};

}  // namespace statesum::chain
