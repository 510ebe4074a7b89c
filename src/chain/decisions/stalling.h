// What it means that a player can stall for ever, settled before any value is computed.
#pragma once

#include <vector>

#include "chain/decisions/arena.h"
#include "chain/decisions/decision_problem.h"

namespace statesum::chain {

// The nodes from which the player can be sure to end or to see the rewards tend to `sign` times infinity, and
// those of them from which the second is possible.
struct Outlook {
  std::vector<bool> competes;
  std::vector<bool> unbounded;
};

Outlook outlook_of(const Arena& arena, int sign, const Arithmetic& arithmetic, Budget& budget);

// The same arena without a way to stall for free. Each set in which the player can move freely and at no
// reward becomes one decision among the ways out of it. Nodes keep their numbers, and one more end, worth 0,
// is added.
class ReducedArena {
 public:
  // Only `kept` nodes keep their edges.
  ReducedArena(const Arena& arena, const std::vector<bool>& kept, bool may_stay, Budget& budget);

  Arena arena() const { return {graph_, owners_, original_.weights, original_.rewards}; }

  // The policy of the original arena that does the same.
  Policy expand(const Policy& policy) const;

 private:
  struct Origin {
    NodeId node;
    uint32_t place;  // Strategy::kNoPick for an edge that was added
  };

  bool is_free_move(NodeId from, const Edge& edge) const;
  void add_edge(NodeId target, LabelId label, Origin origin);

  Arena original_;
  std::vector<bool> free_labels_;
  std::vector<uint32_t> groups_;
  Graph graph_;
  std::vector<Owner> owners_;
  std::vector<Origin> origins_;  // by edge
};

}  // namespace statesum::chain
