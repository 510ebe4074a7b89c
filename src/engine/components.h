// The strongly connected components of a graph.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.h"
#include "engine/graph.h"

namespace statesum {

// Components are numbered so that no edge leads to a lower number. It takes linear time, 12 bytes a node,
// and no recursion.
class Components {
 public:
  Components(const Graph& graph, Budget& budget);

  uint32_t size() const { return static_cast<uint32_t>(starts_.size() - 1); }

  // In ascending order.
  std::span<const NodeId> nodes(uint32_t component) const {
    return {nodes_.data() + starts_[component], nodes_.data() + starts_[component + 1]};
  }

  uint32_t of(NodeId node) const { return component_[node]; }

  // False if the only cycles are edges from a node to itself.
  bool has_long_cycles() const { return size() < nodes_.size(); }

 private:
  void group_nodes(uint32_t count);

  std::vector<uint32_t> component_;
  std::vector<NodeId> nodes_;
  std::vector<uint32_t> starts_;
};

// An edge from a node to itself counts too.
bool is_on_cycle(const Graph& graph, const Components& components, NodeId node);
bool has_cycles(const Graph& graph, const Components& components);

// Marks the nodes from which some path leads to one of `targets`.
std::vector<bool> leading_to(const Graph& graph, const Components& components,
                             std::span<const NodeId> targets);

}  // namespace statesum
