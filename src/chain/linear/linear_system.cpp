#include "chain/linear/linear_system.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/invariant.h"

namespace statesum::chain {

LinearSystem system_of_component(const Graph& graph, std::span<const Quantity> weights,
                                 const Components& components, uint32_t component) {
  LinearSystem system;
  const std::span<const NodeId> nodes = components.nodes(component);

  // Most rows repeat the weights of another, which spares their exact sum.
  std::unordered_map<LabelId, LabelId> own_labels;
  std::map<std::vector<LabelId>, LabelId> slack_of_row;
  std::vector<LabelId> row;

  for (const NodeId node : nodes) {
    row.clear();
    for (const Edge& edge : graph.edges_from(node)) {
      if (components.of(edge.target) != component) continue;
      row.push_back(edge.label);
      if (edge.target == node) continue;
      STATESUM_INVARIANT(std::ranges::binary_search(nodes, edge.target));

      const auto [label, is_new] = own_labels.try_emplace(edge.label);
      if (is_new) label->second = system.add_value(weights[edge.label]);
      system.graph.add_edge(std::ranges::lower_bound(nodes, edge.target) - nodes.begin(), label->second);
    }
    system.graph.finish_node();

    const auto [slack, is_new] = slack_of_row.try_emplace(row);
    if (is_new) {
      Quantity sum;
      for (const LabelId label : row) sum += weights[label];
      slack->second = system.add_value(1 - sum);
    }
    system.slack.push_back(slack->second);
  }
  return system;
}

LinearSystem with_scaled_columns(const LinearSystem& system, const Vector& scale, Budget& budget) {
  LinearSystem scaled;
  for (NodeId node = 0; node < system.size(); ++node) {
    budget.poll();
    Quantity slack = system.slack_of(node) * scale[node];
    for (const Edge& edge : system.graph.edges_from(node)) {
      const Quantity& weight = system.values[edge.label];
      slack += weight * (scale[node] - scale[edge.target]);
      scaled.graph.add_edge(edge.target, scaled.add_value(weight * scale[edge.target]));
    }
    scaled.graph.finish_node();
    scaled.slack.push_back(scaled.add_value(std::move(slack)));
  }
  return scaled;
}

}  // namespace statesum::chain
