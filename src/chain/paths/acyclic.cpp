// Kahn's algorithm finds the order and pushes the weight in one pass. On a large graph the time goes to
// waiting for memory, so all that is known of a node lies in one place, which is fetched ahead.
#include "chain/paths/acyclic.h"

#include <algorithm>
#include <utility>

#include "base/collections.h"
#include "chain/paths/pulling.h"
#include "chain/paths/stored.h"

namespace statesum::chain {
namespace {

template <class Context>
class Pushing {
 public:
  Pushing(const Context& context, const PathProblem& problem, Budget& budget)
      : context_(context), problem_(problem), graph_(problem.graph), budget_(budget) {}

  std::optional<std::vector<Quantity>> run() {
    for (const Quantity& weight : problem_.weights) weights_.push_back(context_.from(weight));
    if (!count_edges()) return std::nullopt;

    for (const Inflow& inflow : problem_.inflows) {
      add(cells_[inflow.node], context_.from(inflow.weight));
      cells_[inflow.node].waiting |= kIsReached;
    }
    if (!push_in_order()) return std::nullopt;

    return mapped(problem_.sinks, [&](NodeId sink) {
      budget_.poll();
      const Cell& cell = cells_[sink];
      return (cell.waiting & kIsReached) != 0 ? context_.to_quantity(cell.value.get()) : 0;
    });
  }

 private:
  using Number = typename Context::Number;

  static constexpr size_t kNodesPerPoll = 4096;

  // A residue of 0 proves nothing, so the top bit of `waiting` says whether any weight has come.
  static constexpr uint32_t kIsReached = uint32_t{1} << 31;

  struct Cell {
    Stored<Number> value;
    uint32_t waiting = 0;  // for so many edges
  };

  void add(Cell& cell, const Number& term) const {
    Number sum = cell.value.get();
    context_.add(sum, term);
    cell.value.set(sum);
  }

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
    NodeId* const queue = queue_.extend(graph_.size() + size_t{1});
    NodeId* end = queue;
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if ((cells_[node].waiting & ~kIsReached) == 0) *end++ = node;
    }

    size_t done = 0;
    for (NodeId* next = queue; next != end; ++next, ++done) {
      if (done % kNodesPerPoll == 0) {
        budget_.progress("summing paths", static_cast<double>(done), graph_.size());

        // Moving the queue back keeps it from touching new pages.
        if (next - queue > end - next) end = std::copy(std::exchange(next, queue), end, queue);
      }
      fetch_ahead({next, end});
      end = push(*next, end);
    }
    return done == graph_.size();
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
    const Number from = cells[node].value.get();
    const uint32_t is_reached = cells[node].waiting;
    LabelId label = ~LabelId{0};
    Number product{};

    for (const Edge edge : graph_.edges_from(node)) {
      if (label != edge.label) product = context_.multiply(from, weights_[edge.label]);
      label = edge.label;

      Cell& to = cells[edge.target];
      add(to, product);
      to.waiting = (to.waiting - 1) | is_reached;
      *ready = edge.target;
      ready += (to.waiting & ~kIsReached) == 0 ? 1 : 0;
    }
    return ready;
  }

  Context context_;
  const PathProblem& problem_;
  const Graph& graph_;
  Budget& budget_;

  std::vector<Number> weights_;  // by label
  Buffer<Cell> cells_;
  Buffer<NodeId> queue_;
};

template <class Context>
std::optional<std::vector<Quantity>> sum_in(const Context& context, const PathProblem& problem,
                                            Budget& budget) {
  constexpr double kSmall = 1 << 20;
  const double bytes =
      static_cast<double>(problem.graph.size()) * (sizeof(Stored<typename Context::Number>) + 8);
  if (bytes > kSmall && bytes > static_cast<double>(budget.memory_left()) / 2) return std::nullopt;

  if (problem.sinks.size() != 1) return Pushing(context, problem, budget).run();
  const std::optional<Quantity> sum = Pulling(context, problem, budget).run();
  return sum ? std::optional(std::vector{*sum}) : std::nullopt;
}

// Doubles give fewer digits, so they are kept for graphs on which they save time that shows.
std::optional<std::vector<Quantity>> sum_in_floats(const PathProblem& problem, double tolerance,
                                                   Budget& budget) {
  constexpr NodeId kFewestForDoubles = 1 << 16;
  if (problem.graph.size() < kFewestForDoubles) return sum_in(WideFloatArithmetic(), problem, budget);

  try {
    return sum_in(CountedDoubles(tolerance / 10), problem, budget);
  } catch (const PrecisionLost&) {
    return sum_in(WideFloatArithmetic(), problem, budget);
  }
}

}  // namespace

// A weight that no path to a sink has may lack a residue, or be too large. The general route leaves it alone.
std::optional<std::vector<Quantity>> sum_if_acyclic(const PathProblem& problem, const Arithmetic& arithmetic,
                                                    Budget& budget) {
  if (std::ranges::any_of(problem.inflows, &Quantity::is_infinite, &Inflow::weight) ||
      problem.graph.edge_count() >> 31 != 0)
    return std::nullopt;

  try {
    if (arithmetic.is_modular()) return sum_in(ModularArithmetic(arithmetic.modulus), problem, budget);
    if (arithmetic.is_in_machine_floats()) return sum_in_floats(problem, arithmetic.tolerance, budget);
  } catch (const NoInverse&) {
    return std::nullopt;
  } catch (const PrecisionLost&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace statesum::chain
