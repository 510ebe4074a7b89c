// Kahn's algorithm finds the order and pushes the weight in one pass. On a large graph the time goes to
// waiting for memory, so all that is known of a node lies in one place, which is fetched ahead.
#include "chain/acyclic.h"

#include <algorithm>

namespace statesum::chain {
namespace {

template <class Context>
class Pushing {
 public:
  Pushing(const Context& context, const PathProblem& problem, Budget& budget)
      : context_(context), problem_(problem), graph_(problem.graph), budget_(budget) {}

  std::optional<std::vector<Quantity>> run() {
    const double bytes = static_cast<double>(graph_.size()) * (sizeof(Cell) + sizeof(NodeId));
    if (bytes > kSmall && bytes > static_cast<double>(budget_.memory_left()) / 2) return std::nullopt;

    for (const Quantity& weight : problem_.weights) weights_.push_back(context_.from(weight));
    if (!count_edges()) return std::nullopt;

    for (const Inflow& inflow : problem_.inflows) {
      context_.add(cells_[inflow.node].value, context_.from(inflow.weight));
      cells_[inflow.node].is_reached = true;
    }
    if (!push_in_order()) return std::nullopt;

    std::vector<Quantity> sums;
    sums.reserve(problem_.sinks.size());
    for (const NodeId sink : problem_.sinks) {
      budget_.poll();
      sums.push_back(cells_[sink].is_reached ? context_.to_quantity(cells_[sink].value) : 0);
    }
    return sums;
  }

 private:
  using Number = typename Context::Number;

  static constexpr double kSmall = 1 << 20;
  static constexpr size_t kNodesPerPoll = 4096;

  struct Cell {
    Number value{};
    uint32_t waiting = 0;     // for so many edges
    bool is_reached = false;  // a residue of 0 proves nothing
  };

  // False if an edge leads from a node to itself.
  bool count_edges() {
    std::fill_n(cells_.extend(graph_.size()), graph_.size(), Cell{});
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if (node % kNodesPerPoll == 0) budget_.poll();
      for (const Edge& edge : graph_.edges_from(node)) {
        if (edge.target == node) return false;
        ++cells_[edge.target].waiting;
      }
    }
    return true;
  }

  // False if a cycle leaves some node waiting.
  bool push_in_order() {
    // A push writes one past the last node.
    NodeId* const order = order_.extend(graph_.size() + size_t{1});
    size_t end = 0;
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if (cells_[node].waiting == 0) order[end++] = node;
    }

    for (size_t next = 0; next < end; ++next) {
      if (next % kNodesPerPoll == 0)
        budget_.progress("summing paths", static_cast<double>(next), graph_.size());
      fetch_ahead({order + next, order + end});
      end = push(order[next], order + end) - order;
    }
    return end == graph_.size();
  }

  // The second step needs what the first has fetched. g++ drops a call to a function that only prefetches.
  [[gnu::always_inline]] void fetch_ahead(std::span<const NodeId> queue) const {
    constexpr size_t kStep = 6;
    if (queue.size() <= 2 * kStep) return;

    __builtin_prefetch(graph_.edges_from(queue[2 * kStep]).data());
    for (const Edge& edge : graph_.edges_from(queue[kStep])) __builtin_prefetch(&cells_[edge.target]);
  }

  // Appends the nodes that wait no longer, and gives the new end. Edges of one weight share a product.
  NodeId* push(NodeId node, NodeId* ready) {
    Cell* const cells = cells_.data();
    const Cell from = cells[node];
    LabelId label = ~LabelId{0};
    Number product{};

    for (const Edge edge : graph_.edges_from(node)) {
      if (label != edge.label) product = context_.multiply(from.value, weights_[edge.label]);
      label = edge.label;

      Cell& to = cells[edge.target];
      context_.add(to.value, product);
      to.is_reached |= from.is_reached;
      *ready = edge.target;
      ready += --to.waiting == 0 ? 1 : 0;
    }
    return ready;
  }

  Context context_;
  const PathProblem& problem_;
  const Graph& graph_;
  Budget& budget_;

  std::vector<Number> weights_;  // by label
  Buffer<Cell> cells_;
  Buffer<NodeId> order_;
};

}  // namespace

// A weight that no path to a sink has may lack a residue, or be too large. The general route leaves it alone.
std::optional<std::vector<Quantity>> sum_if_acyclic(const PathProblem& problem, const Arithmetic& arithmetic,
                                                    Budget& budget) {
  const auto is_infinite = [](const Inflow& inflow) { return inflow.weight.is_infinite(); };
  if (std::ranges::any_of(problem.inflows, is_infinite) || problem.graph.edge_count() >> 32 != 0)
    return std::nullopt;

  try {
    if (arithmetic.kind == Arithmetic::Kind::modular)
      return Pushing(ModularArithmetic(arithmetic.modulus), problem, budget).run();
    if (arithmetic.kind == Arithmetic::Kind::bounded && arithmetic.bits <= Arithmetic::kMachineBits)
      return Pushing(WideFloatArithmetic(), problem, budget).run();
  } catch (const NoInverse&) {
    return std::nullopt;
  } catch (const PrecisionLost&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace statesum::chain
