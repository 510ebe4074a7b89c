// In the long run, weight stays only in the components that hold a head and lose nothing: the recurrent ones.
// All that ever enters one is shared among its heads in proportion to their visits during one excursion from
// a base node back to it. Both are sums over paths.
#include "chain/paths/long_run.h"

#include <algorithm>
#include <numeric>

#include "base/collections.h"
#include "base/failure.h"
#include "chain/linear/convergence.h"

namespace statesum::chain {
namespace {

constexpr uint32_t kTransient = ~uint32_t{0};

Quantity product(const Quantity& a, const Quantity& b) {
  return a.is_infinite() && !b.is_zero() ? a : a * b;
}

class Averages {
 public:
  Averages(const LongRunProblem& problem, const Arithmetic& arithmetic, Budget& budget)
      : problem_(problem),
        graph_(problem.paths.graph),
        arithmetic_(arithmetic),
        budget_(budget),
        is_head_(marks_for(problem.heads, graph_.size())),
        class_of_(graph_.size(), kTransient) {
    find_classes();
  }

  LongRun solve() const {
    LongRun result;
    Vector entering = sum_entries();
    result.at_sinks.assign(entering.begin() + bases_.size(), entering.end());

    std::vector<Inflow> inflows = mapped(bases_, [](NodeId base) { return Inflow{base, 1}; });
    const Vector visits = sum_excursions(inflows, false);
    Vector passes(bases_.size());
    for (size_t i = 0; i < visits.size(); ++i) {
      if (const uint32_t owner = class_of_[problem_.heads[i]]; owner != kTransient)
        passes[owner] += visits[i];
    }

    // A class begins this many excursions a pass.
    for (size_t i = 0; i < bases_.size(); ++i) inflows[i].weight = product(entering[i], 1 / passes[i]);
    for (size_t i = 0; i < visits.size(); ++i) {
      const uint32_t owner = class_of_[problem_.heads[i]];
      result.at_heads.push_back(owner == kTransient ? 0 : product(inflows[owner].weight, visits[i]));
    }
    if (!exits_.empty()) add_outflow(std::move(inflows), result);
    return result;
  }

  // The least common multiple of the classes' periods, or 0 if it is above `most`.
  uint64_t period(uint64_t most) const {
    std::vector<int64_t> level(graph_.size(), -1);
    uint64_t common = 1;
    for (const NodeId base : bases_) {
      common = std::lcm(common, period_from(base, level));
      if (common > most) return 0;
    }
    return common;
  }

  const std::vector<bool>& is_head() const { return is_head_; }

 private:
  void find_classes() {
    const std::vector<NodeId> starts = mapped(problem_.paths.inflows, &Inflow::node);
    const std::vector<bool> reached = reachable_from(graph_, starts);

    const Components components(graph_, budget_);
    for (uint32_t component = 0; component < components.size(); ++component) {
      budget_.poll();
      const std::span<const NodeId> nodes = components.nodes(component);
      const auto head = std::ranges::find_if(nodes, [&](NodeId node) -> bool { return is_head_[node]; });
      if (head == nodes.end() || !reached[*head]) continue;

      std::vector<NodeId> exits;
      for (const NodeId node : nodes) {
        for (const Edge& edge : graph_.edges_from(node)) {
          if (components.of(edge.target) != component) exits.push_back(edge.target);
        }
      }
      const bool closed = exits.empty() && !graph_.edges_from(*head).empty();
      if (problem_.chances_only ? !closed : !loses_nothing(components, component)) continue;

      for (const NodeId node : nodes) class_of_[node] = static_cast<uint32_t>(bases_.size());
      bases_.push_back(*head);
      exits_.insert(exits_.end(), exits.begin(), exits.end());
    }
  }

  bool loses_nothing(const Components& components, uint32_t component) const {
    const LinearSystem system = system_of_component(graph_, problem_.paths.weights, components, component);
    if (std::ranges::all_of(system.slack, [&](LabelId label) { return system.values[label].is_zero(); }))
      return true;
    if (settle_convergence(system, arithmetic_.bits, budget_).converges) return false;
    throw fault(
        "the weights in this loop are not chances and do not die out, so its long run cannot be found")
        .help("give a finite number of passes");
  }

  // What enters each class, then what reaches each sink, by paths that meet no class before.
  Vector sum_entries() const {
    const auto merged = [&](NodeId node) {
      return class_of_[node] == kTransient ? node : bases_[class_of_[node]];
    };
    const Graph graph = graph_.redirected([&](NodeId from, NodeId to) {
      return class_of_[from] == kTransient ? std::optional(merged(to)) : std::nullopt;
    });

    std::vector<Inflow> inflows;
    for (const Inflow& inflow : problem_.paths.inflows)
      inflows.push_back({merged(inflow.node), inflow.weight});
    std::vector<NodeId> sinks = bases_;
    sinks.insert(sinks.end(), problem_.paths.sinks.begin(), problem_.paths.sinks.end());
    return sum_paths({graph, problem_.paths.weights, inflows, sinks}, arithmetic_, budget_);
  }

  // The visits to each head by paths that come back to no base and enter no other class.
  Vector sum_excursions(const std::vector<Inflow>& inflows, bool may_leave) const {
    const Graph graph = graph_.subgraph([&](NodeId from, NodeId to) {
      return class_of_[to] == kTransient ? may_leave
                                         : class_of_[to] == class_of_[from] && to != bases_[class_of_[to]];
    });
    return sum_paths({graph, problem_.paths.weights, inflows, problem_.heads}, arithmetic_, budget_);
  }

  // A class that loses nothing and still has edges out, as to a counter's copy of it, feeds them for ever.
  // The stream has a finite size where it passes through, and piles up in the classes and sinks that it
  // reaches.
  void add_outflow(std::vector<Inflow> inflows, LongRun& result) const {
    std::erase_if(inflows, [](const Inflow& inflow) { return inflow.weight.is_zero(); });
    const std::vector<bool> fed = reachable_from(graph_, exits_);
    for (const NodeId base : bases_) {
      if (fed[base]) inflows.push_back({base, Quantity::infinity()});
    }

    result.at_heads = sum_excursions(inflows, true);
    for (size_t i = 0; i < result.at_sinks.size(); ++i) {
      if (fed[problem_.paths.sinks[i]]) result.at_sinks[i] = Quantity::infinity();
    }
  }

  // The greatest common divisor of the lengths, in passes, of the cycles of a class.
  uint64_t period_from(NodeId base, std::vector<int64_t>& level) const {
    int64_t divisor = 0;
    level[base] = 0;
    for (std::vector<NodeId> pending = {base}; !pending.empty();) {
      const NodeId node = take_last(pending);
      for (const Edge& edge : graph_.edges_from(node)) {
        if (class_of_[edge.target] != class_of_[base]) continue;
        const int64_t arrival = level[node] + (is_head_[edge.target] ? 1 : 0);
        if (level[edge.target] < 0) {
          level[edge.target] = arrival;
          pending.push_back(edge.target);
        }
        divisor = std::gcd(divisor, arrival - level[edge.target]);
      }
    }
    return divisor;
  }

  const LongRunProblem& problem_;
  const Graph& graph_;
  const Arithmetic& arithmetic_;
  Budget& budget_;
  std::vector<bool> is_head_;
  std::vector<uint32_t> class_of_;
  std::vector<NodeId> bases_;  // by class: one of its heads
  std::vector<NodeId> exits_;  // the targets of the edges that leave a class
};

// In a graph with one copy of each node for each r, copy r of a head is occupied at every d-th pass only. So
// its average is 1/d of the limit along those passes.
std::vector<Vector> limits_by_phase(const LongRunProblem& problem, const std::vector<bool>& is_head,
                                    NodeId period, const Arithmetic& arithmetic, Budget& budget) {
  const Graph& graph = problem.paths.graph;
  Graph copies;
  std::vector<NodeId> heads;
  for (NodeId phase = 0; phase < period; ++phase) {
    for (const NodeId head : problem.heads) heads.push_back(phase * graph.size() + head);
    for (NodeId node = 0; node < graph.size(); ++node) {
      for (const Edge& edge : graph.edges_from(node)) {
        copies.add_edge((phase + (is_head[edge.target] ? 1 : 0)) % period * graph.size() + edge.target,
                        edge.label);
      }
      copies.finish_node();
    }
  }

  const LongRunProblem lifted = {
      {copies, problem.paths.weights, problem.paths.inflows, {}}, heads, problem.chances_only};
  const Vector averages = Averages(lifted, arithmetic, budget).solve().at_heads;
  std::vector<Vector> phases(period);
  for (size_t i = 0; i < averages.size(); ++i)
    phases[i / problem.heads.size()].push_back(product(averages[i], Integer(period)));
  return phases;
}

}  // namespace
}  // namespace statesum::chain

namespace statesum {

LongRun long_run(const LongRunProblem& problem, const Arithmetic& arithmetic, Budget& budget) {
  const chain::Averages averages(problem, arithmetic, budget);
  LongRun result = averages.solve();

  constexpr uint64_t kMostCopiedEdges = 4'000'000;
  const uint64_t size = problem.paths.graph.edge_count() + problem.paths.graph.size() + 1;
  const uint64_t period = averages.period(std::max<uint64_t>(2, kMostCopiedEdges / size));
  result.oscillates = period != 1;
  if (period <= 1) return result;

  result.phases =
      chain::limits_by_phase(problem, averages.is_head(), static_cast<NodeId>(period), arithmetic, budget);
  if (arithmetic.is_exact() &&
      std::ranges::count(result.phases, result.at_heads) == std::ssize(result.phases)) {
    result.oscillates = false;
    result.phases.clear();
  }
  return result;
}

}  // namespace statesum
