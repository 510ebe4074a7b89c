#include "chain/decisions/arena.h"

#include <algorithm>

#include "base/collections.h"
#include "engine/components.h"

namespace statesum::chain {
namespace {

// The allowed edges, each labelled by its place among its node's edges.
Graph filtered(const Graph& graph, const EdgeFilter& allowed) {
  Graph result;
  for (NodeId node = 0; node < graph.size(); ++node) {
    const std::span<const Edge> edges = graph.edges_from(node);
    for (uint32_t place = 0; place < edges.size(); ++place) {
      if (allowed(node, edges[place])) result.add_edge(edges[place].target, place);
    }
    result.finish_node();
  }
  return result;
}

// Takes out of `alive` each node from which chance can leave it or use an edge that is not allowed, and each
// at which the player must. Says whether there were any.
bool drop_forced_out(const Arena& arena, std::vector<bool>& alive, const EdgeFilter& allowed) {
  const Graph inside = filtered(arena.graph, [&](NodeId from, const Edge& edge) {
    return alive[from] && alive[edge.target] && allowed(from, edge);
  });

  std::vector<uint32_t> remaining(inside.size());
  std::vector<NodeId> dropped;
  const auto check = [&](NodeId node) {
    const size_t edges = arena.graph.edges_from(node).size();
    if (!alive[node] || remaining[node] >= (arena.decides(node) ? std::min<size_t>(1, edges) : edges)) return;
    alive[node] = false;
    dropped.push_back(node);
  };
  for (NodeId node = 0; node < inside.size(); ++node) {
    remaining[node] = static_cast<uint32_t>(inside.edges_from(node).size());
    check(node);
  }
  if (dropped.empty()) return false;

  const Graph reversed = inside.reversed();
  while (!dropped.empty()) {
    const NodeId node = take_last(dropped);
    for (const Edge& edge : reversed.edges_from(node)) {
      --remaining[edge.target];
      check(edge.target);
    }
  }
  return true;
}

}  // namespace

MirroredTask::MirroredTask(const Task& task)
    : owners_(mapped(task.arena.owners, other_side)),
      rewards_(mapped(task.arena.rewards, std::negate())),
      ends_(mapped(task.ends, [](const EndValue& end) { return EndValue{end.node, -end.value}; })),
      task_{{task.arena.graph, owners_, task.arena.weights, rewards_},
            ends_,
            task.start,
            task.endless,
            task.arithmetic,
            task.keeps_values} {}

Strategy MirroredTask::unmirrored(Strategy strategy) {
  if (strategy.value) strategy.value = -*strategy.value;
  for (std::optional<Quantity>& value : strategy.values) {
    if (value) value = -*value;
  }
  return strategy;
}

std::vector<uint32_t> end_components(const Arena& arena, const std::vector<bool>& allowed_labels,
                                     Budget& budget) {
  const Graph& graph = arena.graph;
  std::vector<bool> alive(graph.size());
  for (NodeId node = 0; node < graph.size(); ++node) alive[node] = !graph.edges_from(node).empty();

  while (true) {
    budget.poll();
    const auto is_open = [&](NodeId from, const Edge& edge) {
      return alive[from] && alive[edge.target] && allowed_labels[edge.label];
    };
    const Components components(filtered(graph, is_open), budget);
    const auto stays = [&](NodeId from, const Edge& edge) {
      return allowed_labels[edge.label] && components.of(from) == components.of(edge.target);
    };
    if (drop_forced_out(arena, alive, stays)) continue;

    std::vector<uint32_t> groups(graph.size());
    for (NodeId node = 0; node < graph.size(); ++node)
      groups[node] = alive[node] ? components.of(node) : kNoGroup;
    return groups;
  }
}

std::vector<bool> surely_reaching(const Arena& arena, const std::vector<bool>& targets, Budget& budget) {
  std::vector<bool> alive(arena.graph.size(), true);
  Policy unused(arena.graph.size());
  do {
    budget.poll();
    std::vector<bool> reached = targets;
    steer_towards(arena.graph, reached, unused,
                  [&](NodeId from, const Edge&) -> bool { return alive[from]; });
    alive = std::move(reached);
  } while (drop_forced_out(arena, alive, [](NodeId, const Edge&) { return true; }));
  return alive;
}

void steer_towards(const Graph& graph, std::vector<bool>& reached, Policy& policy,
                   const EdgeFilter& allowed) {
  const Graph reversed = filtered(graph, allowed).reversed();
  std::vector<NodeId> queue = marked_nodes(reached);

  for (size_t next = 0; next < queue.size(); ++next) {
    for (const Edge& edge : reversed.edges_from(queue[next])) {
      if (reached[edge.target]) continue;
      reached[edge.target] = true;
      policy[edge.target] = edge.label;
      queue.push_back(edge.target);
    }
  }
}

void steer_to_ends(const Graph& graph, std::span<const Owner> owners, Policy& policy) {
  std::vector<bool> ends(graph.size());
  for (NodeId node = 0; node < graph.size(); ++node) ends[node] = graph.edges_from(node).empty();
  steer_towards(graph, ends, policy, [&](NodeId from, const Edge& edge) {
    return owners[from] == Owner::chance || &edge == &graph.edges_from(from)[policy[from]];
  });
  steer_towards(graph, ends, policy, [](NodeId, const Edge&) { return true; });
}

}  // namespace statesum::chain
