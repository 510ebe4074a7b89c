// Weight is pushed along the edges, a component at a time. To solve backwards, it is pushed from the sinks
// along the reversed edges, with one lane for each sink.
#include "chain/paths/paths.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "base/collections.h"
#include "chain/paths/acyclic.h"
#include "chain/paths/cycle.h"
#include "chain/paths/live_weights.h"
#include "chain/paths/small_cycle.h"
#include "engine/components.h"

namespace statesum::chain {
namespace {

// Backwards, each lane is one more pass, but the numbers are shorter and many cycles need no solving at all.
constexpr size_t kMostSinksBackwards = 8;

// What does not depend on the type of the numbers.
struct Route {
  const PathProblem& problem;
  const Arithmetic& arithmetic;
  const Components& components;
  Direction direction;
  const Graph& flow;                  // the graph, or its reverse
  const std::vector<bool>& relevant;  // on some path from an inflow to a sink
  const std::vector<bool>& watched;   // the nodes whose values make up the answer

  size_t lanes() const { return direction == Direction::forward ? 1 : problem.sinks.size(); }
};

template <class Context>
class ForwardSum {
 public:
  ForwardSum(const Context& context, const Route& route, Budget& budget)
      : context_(context),
        route_(route),
        budget_(budget),
        weights_(route.problem.weights.size()),
        live_(route.flow.size(), route.lanes()),
        current_(route.lanes()) {}

  void add(NodeId node, size_t lane, const Quantity& weight) {
    if (!route_.relevant[node]) return;
    Cell& cell = live_.cells(node)[lane];
    cell.reach = std::max(cell.reach, weight.is_infinite() ? Reach::infinite : Reach::finite);
    if (!weight.is_infinite()) context_.add(cell.value, context_.from(weight));
  }

  // The lanes of each watched node that weight reaches.
  std::unordered_map<NodeId, Vector> run() && {
    const uint32_t count = route_.components.size();
    for (uint32_t step = 0; step < count; ++step) {
      const uint32_t component = route_.direction == Direction::forward ? step : count - 1 - step;
      const std::span<const NodeId> nodes = route_.components.nodes(component);
      if (std::ranges::none_of(nodes, [&](NodeId node) { return live_.holds(node); })) continue;

      if (kSlowNumbers || step % 256 == 0) budget_.progress("summing paths", step, count);
      if (nodes.size() > 1) {
        pass_cycle(component);
      } else {
        pass_node(nodes[0]);
      }
    }
    return std::move(found_);
  }

 private:
  using Number = typename Context::Number;
  using Cell = typename LiveWeights<Number>::Cell;

  static constexpr bool kSlowNumbers = !std::is_trivially_copyable_v<Number>;

  const Number& weight(LabelId label) {
    if (!weights_[label]) weights_[label] = context_.from(route_.problem.weights[label]);
    return *weights_[label];
  }

  Quantity to_quantity(const Cell& cell) const {
    if (cell.reach == Reach::none) return 0;
    return cell.reach == Reach::infinite ? Quantity::infinity() : context_.to_quantity(cell.value);
  }

  void pass_node(NodeId node) {
    live_.take(node, current_);

    loops_.clear();
    for (const Edge& edge : route_.flow.edges_from(node)) {
      if (edge.target == node) loops_.push_back(edge.label);
    }
    if (!loops_.empty()) {
      const Cell& factor = loop_factor();
      for (Cell& cell : current_) {
        if (cell.reach != Reach::none)
          cell = {context_.multiply(cell.value, factor.value), std::max(cell.reach, factor.reach)};
      }
    }
    push_on(node, [&](NodeId target) { return target != node; });
  }

  // The geometric series of the edges from a node to itself.
  const Cell& loop_factor() {
    const auto [known, is_new] = loop_factors_.try_emplace(loops_);
    if (is_new) {
      Quantity slack = 1;
      for (const LabelId label : loops_) slack = slack - route_.problem.weights[label];
      if (!slack.sign()) throw PrecisionLost{};
      known->second =
          slack.sign() == 1 ? Cell{context_.from(1 / slack), Reach::finite} : Cell{{}, Reach::infinite};
    }
    return known->second;
  }

  // Sends the current cells along those edges that leave the node's component.
  template <class Leaves>
  void push_on(NodeId node, Leaves leaves) {
    if (route_.watched[node]) {
      for (const Cell& cell : current_) found_[node].push_back(to_quantity(cell));
    }

    for (size_t lane = 0; lane < current_.size(); ++lane) {
      if (current_[lane].reach != Reach::none) push_lane(node, lane, leaves);
    }
  }

  // A node's edges often have one weight, and then share a product.
  template <class Leaves>
  void push_lane(NodeId node, size_t lane, Leaves leaves) {
    const Cell& cell = current_[lane];
    std::optional<LabelId> label;
    Number product{};
    for (const Edge& edge : route_.flow.edges_from(node)) {
      if (!route_.relevant[edge.target] || !leaves(edge.target)) continue;

      Cell& target = live_.cells(edge.target)[lane];
      target.reach = std::max(target.reach, cell.reach);
      if (cell.reach == Reach::infinite) continue;

      if (label != edge.label) product = context_.multiply(cell.value, weight(edge.label));
      label = edge.label;
      context_.add(target.value, product);
    }
  }

  // Components often come in copies, such as one for each power of a counter, so the last one is kept.
  Cycle& cycle_of(uint32_t component) {
    if (std::exchange(last_component_, component) == component) return *cycle_;

    LinearSystem system =
        system_of_component(route_.problem.graph, route_.problem.weights, route_.components, component);
    if (!cycle_ || cycle_->system() != system)
      cycle_.emplace(std::move(system), route_.direction, route_.arithmetic, budget_);
    return *cycle_;
  }

  // False if it has done nothing.
  bool pass_small_cycle(uint32_t component)
    requires HasReciprocals<Context>
  {
    if (!small_cycle_) {
      small_cycle_ = std::make_unique<SmallCycle<Context>>(
          context_, route_.problem.graph, route_.problem.weights, route_.components, budget_);
    }
    if (!small_cycle_->eliminate(component)) return false;

    const std::span<const NodeId> nodes = route_.components.nodes(component);
    for (size_t lane = 0; lane < route_.lanes(); ++lane) {
      std::array<Number, SmallCycle<Context>::kMostNodes> vector;
      Reach reach = Reach::none;
      for (size_t i = 0; i < nodes.size(); ++i) {
        const Cell& cell = live_.cells(nodes[i])[lane];
        vector[i] = cell.value;
        reach = std::max(reach, cell.reach);
      }
      if (reach == Reach::finite) small_cycle_->solve(vector, route_.direction);
      for (size_t i = 0; i < nodes.size(); ++i) live_.cells(nodes[i])[lane] = {vector[i], reach};
    }

    for (const NodeId node : nodes) {
      live_.take(node, current_);
      push_on(node, [&](NodeId target) { return route_.components.of(target) != component; });
    }
    return true;
  }

  void pass_cycle(uint32_t component) {
    if constexpr (HasReciprocals<Context>) {
      if (pass_small_cycle(component)) return;
    }

    const std::span<const NodeId> nodes = route_.components.nodes(component);
    const auto leaves = [&](NodeId target) { return route_.components.of(target) != component; };
    const auto is_exit = [&](const Edge& edge) {
      return route_.relevant[edge.target] && leaves(edge.target);
    };

    std::vector<bool> wanted;
    for (const NodeId node : nodes)
      wanted.push_back(route_.watched[node] || std::ranges::any_of(route_.flow.edges_from(node), is_exit));
    for (size_t lane = 0; lane < route_.lanes(); ++lane) solve_lane(component, lane, wanted);

    for (size_t i = 0; i < nodes.size(); ++i) {
      if (!live_.holds(nodes[i])) continue;
      budget_.poll();
      live_.take(nodes[i], current_);
      if (wanted[i]) push_on(nodes[i], leaves);
    }
  }

  // Replaces what enters the wanted nodes by what passes through them.
  void solve_lane(uint32_t component, size_t lane, const std::vector<bool>& wanted) {
    const std::span<const NodeId> nodes = route_.components.nodes(component);
    Reach reach = Reach::none;
    for (const NodeId node : nodes) {
      if (live_.holds(node)) reach = std::max(reach, live_.cells(node)[lane].reach);
    }
    if (reach == Reach::none) return;

    if (!cycle_of(component).converges()) reach = Reach::infinite;

    Vector x;
    if (reach == Reach::finite) {
      budget_.reserve(400.0 * static_cast<double>(nodes.size()), "solving a cycle");
      Vector b(nodes.size());
      for (size_t i = 0; i < nodes.size(); ++i) {
        budget_.poll();
        if (live_.holds(nodes[i])) b[i] = to_quantity(live_.cells(nodes[i])[lane]);
      }
      x = cycle_of(component).solve(std::move(b), wanted);
    }

    for (const NodeId i : marked_nodes(wanted))
      live_.cells(nodes[i])[lane] = {reach == Reach::finite ? context_.from(x[i]) : Number(), reach};
  }

  Context context_;
  const Route& route_;
  Budget& budget_;
  // Each is converted when first used: an unused one may have no residue.
  std::vector<std::optional<Number>> weights_;
  LiveWeights<Number> live_;
  std::vector<Cell> current_;
  std::vector<LabelId> loops_;
  std::map<std::vector<LabelId>, Cell> loop_factors_;
  std::unique_ptr<SmallCycle<Context>> small_cycle_;
  std::optional<Cycle> cycle_;
  std::optional<uint32_t> last_component_;
  std::unordered_map<NodeId, Vector> found_;
};

Vector sum_forwards(const PathProblem& problem, const Components& components, const Arithmetic& arithmetic,
                    Budget& budget) {
  const std::vector<bool> relevant = leading_to(problem.graph, components, problem.sinks);
  const std::vector<bool> watched = marks_for(problem.sinks, problem.graph.size());
  const Route route = {problem, arithmetic, components, Direction::forward, problem.graph, relevant, watched};
  auto found = with_context(arithmetic, [&](const auto& context) {
    ForwardSum propagation(context, route, budget);
    for (const Inflow& inflow : problem.inflows) propagation.add(inflow.node, 0, inflow.weight);
    return std::move(propagation).run();
  });

  return mapped(problem.sinks,
                [&](NodeId sink) { return found.contains(sink) ? std::move(found[sink][0]) : 0; });
}

// Both factors are positive or exactly 0, even if they are residues.
Quantity product_of_weights(const Quantity& a, const Quantity& b) {
  if (a.is_zero() || b.is_zero()) return 0;
  return a.is_infinite() || b.is_infinite() ? Quantity::infinity() : a * b;
}

Vector sum_backwards(const PathProblem& problem, const Components& components, const Arithmetic& arithmetic,
                     Budget& budget) {
  const std::vector<NodeId> starts = mapped(problem.inflows, &Inflow::node);

  budget.reserve(8.0 * static_cast<double>(problem.graph.edge_count() + problem.graph.size()),
                 "reversing the graph of states");
  const Graph reversed = problem.graph.reversed();
  const std::vector<bool> relevant = reachable_from(problem.graph, starts);
  const std::vector<bool> watched = marks_for(starts, problem.graph.size());
  const Route route = {problem, arithmetic, components, Direction::backward, reversed, relevant, watched};
  auto found = with_context(arithmetic, [&](const auto& context) {
    ForwardSum propagation(context, route, budget);
    for (size_t lane = 0; lane < route.lanes(); ++lane) propagation.add(problem.sinks[lane], lane, 1);
    return std::move(propagation).run();
  });

  Vector sums(route.lanes());
  for (const Inflow& inflow : problem.inflows) {
    const Vector& values = found[inflow.node];
    for (size_t lane = 0; lane < values.size(); ++lane)
      sums[lane] += product_of_weights(inflow.weight, values[lane]);
  }
  return sums;
}

}  // namespace
}  // namespace statesum::chain

namespace statesum {

std::vector<Quantity> sum_paths(const PathProblem& problem, const Arithmetic& arithmetic, Budget& budget) {
  if (auto sums = chain::sum_if_acyclic(problem, arithmetic, budget)) return std::move(*sums);

  const Components components(problem.graph, budget);
  const bool backwards = components.has_long_cycles() && problem.sinks.size() <= chain::kMostSinksBackwards;
  return (backwards ? chain::sum_backwards : chain::sum_forwards)(problem, components, arithmetic, budget);
}

}  // namespace statesum
