// The equations of one strongly connected component.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/components.h"
#include "engine/graph.h"

namespace statesum::chain {

// A square matrix M, given by the negatives of its entries off the diagonal and by the sums of its rows. For
// a component with the weights A it is I - A. In this form the diagonal is a sum rather than a difference, so
// no digits cancel however rarely a run leaves the component.
struct LinearSystem {
  Graph graph;                   // no edge leads from a node to itself
  std::vector<LabelId> slack;    // the sum of each row: for chances, the chance of leaving from that node
  std::vector<Quantity> values;  // by label; those of edges are positive

  NodeId size() const { return graph.size(); }
  const Quantity& slack_of(NodeId node) const { return values[slack[node]]; }

  LabelId add_value(Quantity value) {
    values.push_back(std::move(value));
    return static_cast<LabelId>(values.size() - 1);
  }

  bool operator==(const LinearSystem&) const = default;
};

enum class Direction {
  backward,  // M x = b: what a run from each node will collect
  forward,   // x M = b: the weight that passes through each node
};

using Vector = std::vector<Quantity>;

// Gives x for b. Only the entries of x that are `wanted` need be filled in.
using Solver = std::function<Vector(const Vector& b, const std::vector<bool>& wanted)>;

// Its nodes are those of the component, in their order.
LinearSystem system_of_component(const Graph& graph, std::span<const Quantity> weights,
                                 const Components& components, uint32_t component);

// M times the diagonal matrix of `scale`. Its slacks are the entries of M * scale.
LinearSystem with_scaled_columns(const LinearSystem& system, const Vector& scale, Budget& budget);

}  // namespace statesum::chain
