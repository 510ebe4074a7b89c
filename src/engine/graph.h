#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "numbers/quantity.h"

namespace statesum {

using NodeId = uint32_t;
using LabelId = uint32_t;

// Graphs have many edges and few distinct weights, so an edge names its weight by a label.
struct Edge {
  NodeId target;
  LabelId label;
  bool operator==(const Edge&) const = default;
};

// A directed graph, built a node at a time. Edges may be parallel, and may lead back to their own node.
class Graph {
 public:
  Graph() { first_edge_.push_back(0); }

  NodeId size() const { return static_cast<NodeId>(first_edge_.size() - 1); }
  uint64_t edge_count() const { return edges_.size(); }

  std::span<const Edge> edges_from(NodeId node) const {
    return {edges_.data() + first_edge_[node], edges_.data() + first_edge_[node + 1]};
  }

  void reserve_edges(uint64_t count) { edges_.reserve(count); }

  // The edges added since the last `finish_node` belong to node `size()`.
  void add_edge(NodeId target, LabelId label) { edges_.push_back({target, label}); }
  Edge* add_edges(size_t count) { return edges_.extend(count); }  // for the caller to fill in
  void finish_node() { first_edge_.push_back(edges_.size()); }

  bool operator==(const Graph&) const = default;

  // The same nodes, with every edge turned round. A node's edges are in the order of their targets.
  Graph reversed() const;

  // The same nodes, with each edge leading to `target_of(from, to)`, or left out where that is nothing.
  template <class Target>
  Graph redirected(Target target_of) const {
    Graph result;
    for (NodeId node = 0; node < size(); ++node) {
      for (const Edge& edge : edges_from(node)) {
        if (const std::optional<NodeId> to = target_of(node, edge.target)) result.add_edge(*to, edge.label);
      }

      result.finish_node();
    }

    return result;
  }

  // The same nodes, with the edges for which `keeps(from, to)` holds.
  template <class Test>
  Graph subgraph(Test keeps) const {
    return redirected(
        [&](NodeId from, NodeId to) { return keeps(from, to) ? std::optional(to) : std::nullopt; });
  }

 private:
  Buffer<uint64_t> first_edge_;
  Buffer<Edge> edges_;
};

// Weight that enters a graph at a node.
struct Inflow {
  NodeId node;
  Quantity weight;
};

// A set of nodes as a mark for each, and back as an ascending list.
std::vector<bool> marks_for(std::span<const NodeId> nodes, NodeId size);
std::vector<NodeId> marked_nodes(const std::vector<bool>& marks);

// Marks the nodes that some path from one of `starts` reaches.
std::vector<bool> reachable_from(const Graph& graph, std::span<const NodeId> starts);

}  // namespace statesum
