// Tarjan's algorithm, in Pearce's form with one number a node.
#include "engine/components.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include <functional>
#include "base/collections.h"
#include "base/invariant.h"

namespace statesum {
namespace {

template <class Rank>
bool edges_never_descend(const Graph& graph, Rank rank_of) {
  for (NodeId node = 0; node < graph.size(); ++node) {
    for (const Edge& edge : graph.edges_from(node)) {
      if (rank_of(edge.target) < rank_of(node)) return false;
    }
  }
  return true;
}

// Kahn's order, or a shorter list if there is a cycle of more than one node. It goes breadth first, as the
// states were found, so it is far kinder to the cache than a search in depth.
std::vector<NodeId> sorted_if_acyclic(const Graph& graph, std::vector<uint32_t>& waiting, Budget& budget) {
  for (NodeId node = 0; node < graph.size(); ++node) {
    for (const Edge& edge : graph.edges_from(node)) waiting[edge.target] += edge.target != node ? 1 : 0;
  }

  std::vector<NodeId> order(graph.size() + size_t{1});
  size_t end = 0;
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (waiting[node] == 0) order[end++] = node;
  }

  // An edge from a node to itself takes its count below 0, where it stays.
  for (size_t next = 0; next < end; ++next) {
    if (next % 4096 == 0) budget.poll();
    for (const Edge& edge : graph.edges_from(order[next])) {
      order[end] = edge.target;
      end += --waiting[edge.target] == 0 ? 1 : 0;
    }
  }
  order.resize(end);
  return order;
}

// A node's mark is 0 until it is seen, then the lowest visit number that it is known to reach, and at last
// its component. Components count down from the number of nodes, and visit numbers are handed back when their
// nodes are done, so the mark of a finished node is never below that of an unfinished one.
class Search {
 public:
  Search(const Graph& graph, std::vector<uint32_t>& marks)
      : graph_(graph), marks_(marks), next_component_(graph.size()) {}

  // Gives the lowest mark that was used. Most edges lead to later nodes, so searches that begin at the last
  // are short, and pass through memory in order.
  uint32_t run(Budget& budget) {
    for (NodeId start = graph_.size(); start-- > 0;) {
      if (marks_[start] == 0) enter(start);
      while (!path_.empty()) {
        if (++steps_ % 4096 == 0) budget.poll();
        advance();
      }
    }
    return next_component_ + 1;
  }

 private:
  struct Visit {
    NodeId node;
    uint32_t number;
    uint32_t next_edge;
  };

  void enter(NodeId node) {
    marks_[node] = ++unfinished_;
    path_.push_back({node, unfinished_, 0});
  }

  void advance() {
    Visit& visit = path_.back();
    const std::span<const Edge> edges = graph_.edges_from(visit.node);
    for (; visit.next_edge < edges.size(); ++visit.next_edge) {
      const NodeId target = edges[visit.next_edge].target;
      if (marks_[target] == 0) return enter(target);
      marks_[visit.node] = std::min(marks_[visit.node], marks_[target]);
    }

    waiting_.push_back(visit.node);
    if (marks_[visit.node] == visit.number) {
      for (; unfinished_ >= visit.number; --unfinished_) marks_[take_last(waiting_)] = next_component_;
      --next_component_;
    }
    path_.pop_back();
  }

  const Graph& graph_;
  std::vector<uint32_t>& marks_;
  std::vector<Visit> path_;
  std::vector<NodeId> waiting_;  // left by the search, but not yet in a component
  uint32_t unfinished_ = 0;
  uint32_t next_component_;
  uint64_t steps_ = 0;
};

}  // namespace

Components::Components(const Graph& graph, Budget& budget) {
  budget.reserve(12.0 * graph.size(), "ordering the states");
  component_.resize(graph.size());

  // States that were found layer by layer are in order already, and that order is the kindest to the cache.
  const bool is_in_order = edges_never_descend(graph, std::identity());
  nodes_ = is_in_order ? all_indexes<NodeId>(graph.size()) : sorted_if_acyclic(graph, component_, budget);
  if (nodes_.size() == graph.size()) {
    for (uint32_t place = 0; place < nodes_.size(); ++place) component_[nodes_[place]] = place;
    starts_ = all_indexes<uint32_t>(nodes_.size() + 1);
  } else {
    std::ranges::fill(component_, 0);
    const uint32_t lowest = Search(graph, component_).run(budget);
    for (uint32_t& component : component_) component -= lowest;
    group_nodes(graph.size() + 1 - lowest);
  }

  STATESUM_INVARIANT(edges_never_descend(graph, [&](NodeId node) { return of(node); }));
}

void Components::group_nodes(uint32_t count) {
  starts_.assign(count + 1, 0);
  for (const uint32_t component : component_) ++starts_[component];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  nodes_.resize(component_.size());
  for (auto node = static_cast<NodeId>(nodes_.size()); node-- > 0;)
    nodes_[--starts_[component_[node]]] = node;
}

bool is_on_cycle(const Graph& graph, const Components& components, NodeId node) {
  return components.nodes(components.of(node)).size() > 1 ||
         std::ranges::count(graph.edges_from(node), node, &Edge::target) > 0;
}

bool has_cycles(const Graph& graph, const Components& components) {
  return std::ranges::any_of(std::views::iota(NodeId{0}, graph.size()),
                             [&](NodeId node) { return is_on_cycle(graph, components, node); });
}

std::vector<bool> leading_to(const Graph& graph, const Components& components,
                             std::span<const NodeId> targets) {
  std::vector<bool> leads = marks_for(targets, graph.size());

  const auto leads_on = [&](NodeId node) -> bool {
    for (const Edge& edge : graph.edges_from(node)) {
      if (leads[edge.target]) return true;
    }
    return leads[node];
  };

  for (uint32_t component = components.size(); component-- > 0;) {
    if (std::ranges::none_of(components.nodes(component), leads_on)) continue;
    for (const NodeId node : components.nodes(component)) leads[node] = true;
  }
  return leads;
}

}  // namespace statesum
