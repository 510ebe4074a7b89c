#include "engine/graph.h"

#include <algorithm>
#include <numeric>

#include "base/collections.h"
#include "base/invariant.h"

namespace statesum {

Graph Graph::reversed() const {
  STATESUM_INVARIANT(std::ranges::all_of(edges_, [&](const Edge& edge) { return edge.target < size(); }));
  Graph result;
  std::fill_n(result.first_edge_.extend(size()), size(), 0);
  for (const Edge& edge : edges_) ++result.first_edge_[edge.target];
  std::partial_sum(result.first_edge_.begin(), result.first_edge_.end(), result.first_edge_.begin());

  // Each offset now stands at the end of its node's edges, and filling them in backwards moves it to the
  // start.
  result.edges_.extend(edges_.size());
  for (NodeId node = size(); node-- > 0;) {
    for (const Edge& edge : edges_from(node)) {
      result.edges_[--result.first_edge_[edge.target]] = {node, edge.label};
    }
  }
  return result;
}

std::vector<bool> marks_for(std::span<const NodeId> nodes, NodeId size) {
  std::vector<bool> marks(size);
  for (const NodeId node : nodes) marks[node] = true;
  return marks;
}

std::vector<NodeId> marked_nodes(const std::vector<bool>& marks) {
  return indexes_where<NodeId>(marks.size(), [&](NodeId node) { return marks[node]; });
}

// Most edges lead to later nodes, and a pass in their order is kinder to the cache than a search. Only what
// lies behind the pass is searched.
std::vector<bool> reachable_from(const Graph& graph, std::span<const NodeId> starts) {
  std::vector<bool> reached = marks_for(starts, graph.size());

  std::vector<NodeId> pending;
  for (NodeId next = 0; next < graph.size(); ++next) {
    if (reached[next]) pending.push_back(next);
    while (!pending.empty()) {
      const NodeId node = take_last(pending);
      for (const Edge& edge : graph.edges_from(node)) {
        if (edge.target < next && !reached[edge.target]) pending.push_back(edge.target);
        reached[edge.target] = true;
      }
    }
  }
  return reached;
}

}  // namespace statesum
