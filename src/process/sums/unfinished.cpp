#include "process/sums/unfinished.h"

#include "engine/components.h"

namespace statesum {

std::vector<bool> find_trapped(const Stage& stage, Budget& budget) {
  // States are numbered breadth first, so most have a way out through a later one, and one pass backwards
  // finds it.
  std::vector<bool> leads_out(stage.graph.size());
  for (NodeId node = stage.graph.size(); node-- > 0;) {
    const std::span<const Edge> edges = stage.graph.edges_from(node);
    leads_out[node] = edges.empty() || std::ranges::any_of(edges, [&](const Edge& edge) {
                        return leads_out[edge.target] || stage.graph.edges_from(edge.target).empty();
                      });
  }

  if (std::ranges::find(leads_out, false) != leads_out.end())
    leads_out = leading_to(stage.graph, Components(stage.graph, budget), marked_nodes(leads_out));

  leads_out.flip();
  return leads_out;
}

bool have_only_chances(const Stage& stage, std::span<const NodeId> nodes, std::span<const Quantity> weights) {
  return std::ranges::all_of(nodes, [&](NodeId node) {
    Quantity sum;
    for (const Edge& edge : stage.graph.edges_from(node)) sum += weights[edge.label];
    return sum.is_one();
  });
}

Stage without_edges_from(const Stage& stage, const std::vector<bool>& marked) {
  Stage copy = {.entries = stage.entries, .ends = stage.ends, .unexplored = stage.unexplored};
  copy.graph = stage.graph.subgraph([&](NodeId from, NodeId) { return !marked[from]; });
  return copy;
}

// A trapped run settles in a component that it cannot leave, and takes each of that one's edges again and
// again.
std::optional<int> direction_of_trapped(const CounterFlow& flow, const Stage& stage,
                                        const std::vector<bool>& trapped, Budget& budget) {
  const auto sign_of_reward = [&](LabelId label) -> std::optional<int> {
    for (size_t slot = 0; slot < flow.forms(label).size(); ++slot) {
      const CounterId counter = flow.labels()[label].slots[slot].counter;
      const bool starts_afresh = flow.forms(label)[slot].terms.empty();
      if (!flow.factor(counter) || (flow.reaches_outcome(counter) && starts_afresh)) return std::nullopt;
    }
    return sign_of(flow.store(), flow.reward(label));
  };

  const Components components(stage.graph, budget);
  std::set<std::optional<int>> directions;
  for (uint32_t component = 0; component < components.size(); ++component) {
    if (!trapped[components.nodes(component)[0]]) continue;

    bool is_closed = true;
    std::set<std::optional<int>> signs;
    for (const NodeId node : components.nodes(component)) {
      for (const Edge& edge : stage.graph.edges_from(node)) {
        is_closed &= components.of(edge.target) == component;
        signs.insert(sign_of_reward(edge.label));
      }
    }
    signs.erase(0);
    if (is_closed) directions.insert(signs.size() == 1 ? *signs.begin() : std::nullopt);
  }
  return directions.size() == 1 ? *directions.begin() : std::nullopt;
}

}  // namespace statesum
