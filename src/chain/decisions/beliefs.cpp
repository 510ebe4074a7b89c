#include "chain/decisions/beliefs.h"

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "base/collections.h"
#include "base/hash.h"
#include "chain/paths/cycle.h"

namespace statesum::chain {
namespace {

// Chances with real numbers in them are followed with this many bits.
constexpr int kBitsOfReals = 256;

// By node, ascending.
using Belief = std::vector<std::pair<NodeId, Quantity>>;

struct BeliefHash {
  size_t operator()(const Belief& belief) const {
    uint64_t hash = 0;
    for (const auto& [node, chance] : belief) hash = mix(mix(hash, node), chance.hash());
    return hash;
  }
};

class BeliefFinder {
 public:
  BeliefFinder(const DecisionProblem& problem, std::span<const uint32_t> sights, const Components& components,
               std::vector<bool> may_decide, Budget& budget)
      : problem_(problem),
        graph_(problem.graph),
        sights_(sights),
        components_(components),
        may_decide_(std::move(may_decide)),
        budget_(budget) {}

  BeliefGame run() && {
    copy_endings();
    game_.start = graph_.size();
    next_node_ = game_.start + 2;
    arrive(problem_.start, 1);
    add_node(Owner::chance, problem_.start, {spread(0)});

    for (; !pending_.empty(); pending_.pop_front()) {
      budget_.progress("following what the player may know", game_.graph.size() - game_.start);
      expand(*pending_.front());
    }
    return std::move(game_);
  }

 private:
  // What follows one option, up to the next decisions.
  struct Spread {
    Quantity reward;
    std::vector<Edge> edges;
  };

  void copy_endings() {
    game_.weights.assign(problem_.weights.begin(), problem_.weights.end());
    game_.rewards.assign(problem_.rewards.begin(), problem_.rewards.end());
    for (NodeId node = 0; node < graph_.size(); ++node) {
      const std::span<const Edge> edges =
          may_decide_[node] ? std::span<const Edge>() : graph_.edges_from(node);
      std::ranges::copy(edges, game_.graph.add_edges(edges.size()));
      game_.graph.finish_node();
    }
    game_.owners.assign(graph_.size(), Owner::chance);
  }

  void expand(const Belief& belief) {
    const NodeId example = belief[0].first;
    std::vector<Spread> spreads;
    for (size_t option = 0; option < graph_.edges_from(example).size(); ++option) {
      Quantity reward;
      for (const auto& [node, chance] : belief) take(graph_.edges_from(node)[option], chance, reward);
      spreads.push_back(spread(std::move(reward)));
    }
    add_node(problem_.owners[example], example, spreads);
  }

  void add_node(Owner owner, NodeId example, const std::vector<Spread>& spreads) {
    const auto finish = [&](Owner whose) {
      game_.graph.finish_node();
      game_.owners.push_back(whose);
      game_.examples.push_back(example);
    };
    NodeId target = game_.graph.size();
    for (const Spread& each : spreads) game_.graph.add_edge(++target, add_label(1, each.reward));
    finish(owner);
    for (const Spread& each : spreads) {
      std::ranges::copy(each.edges, game_.graph.add_edges(each.edges.size()));
      finish(Owner::chance);
    }
  }

  LabelId add_label(Quantity weight, Quantity reward) {
    game_.weights.push_back(std::move(weight));
    game_.rewards.push_back(std::move(reward));
    return static_cast<LabelId>(game_.weights.size() - 1);
  }

  void arrive(NodeId node, Quantity chance) {
    const auto [entry, is_new] = under_way_.try_emplace({components_.of(node), node}, chance);
    if (!is_new) entry->second += chance;
  }

  void take(const Edge& edge, const Quantity& chance, Quantity& reward, bool arrives = true) {
    Quantity taken = problem_.weights[edge.label].is_one() ? chance : chance * problem_.weights[edge.label];
    if (!problem_.rewards[edge.label].is_zero()) reward += taken * problem_.rewards[edge.label];
    if (arrives) arrive(edge.target, std::move(taken));
  }

  // Moves all that is under way on, in the order of the components.
  Spread spread(Quantity reward) {
    Spread result = {std::move(reward)};
    std::map<uint32_t, Belief> by_sight;
    while (!under_way_.empty()) {
      budget_.poll();
      const auto [component, node] = under_way_.begin()->first;
      if (may_decide_[node] && is_on_cycle(graph_, components_, node)) {
        pass_cycle(component, result.reward);
        continue;
      }

      Quantity chance = std::move(under_way_.extract(under_way_.begin()).mapped());
      if (!may_decide_[node]) {
        result.edges.push_back({node, add_label(std::move(chance), 0)});
      } else if (problem_.owners[node] != Owner::chance) {
        by_sight[sights_[node]].emplace_back(node, std::move(chance));
      } else {
        for (const Edge& edge : graph_.edges_from(node)) take(edge, chance, result.reward);
      }
    }
    for (auto& [sight, states] : by_sight) result.edges.push_back(edge_to(std::move(states)));
    return result;
  }

  void pass_cycle(uint32_t component, Quantity& reward) {
    const std::span<const NodeId> nodes = components_.nodes(component);
    Vector inflow(nodes.size());
    for (size_t place = 0; place < nodes.size(); ++place) {
      if (auto entry = under_way_.extract({component, nodes[place]}))
        inflow[place] = std::move(entry.mapped());
    }

    std::unique_ptr<Cycle>& cycle = cycles_[component];
    if (!cycle) {
      cycle = std::make_unique<Cycle>(system_of_component(graph_, problem_.weights, components_, component),
                                      Direction::forward,
                                      std::ranges::all_of(problem_.weights, &Quantity::is_exact)
                                          ? Arithmetic::exact()
                                          : Arithmetic::bounded(kBitsOfReals, 1e-60),
                                      budget_);
    }
    const Vector visits = cycle->solve(std::move(inflow), std::vector(nodes.size(), true));
    for (size_t place = 0; place < nodes.size(); ++place) {
      for (const Edge& edge : graph_.edges_from(nodes[place]))
        take(edge, visits[place], reward, components_.of(edge.target) != component);
    }
  }

  // Two beliefs with equal bounds may yet differ, so only fractions merge.
  Edge edge_to(Belief belief) {
    Quantity total;
    for (const auto& [node, chance] : belief) total += chance;
    for (auto& [node, chance] : belief) chance = belief.size() == 1 ? 1 : chance / total;
    std::ranges::sort(belief, {}, &Belief::value_type::first);
    game_.has_doubt |= belief.size() > 1;

    const bool is_exact = std::ranges::all_of(belief, &Quantity::is_exact, &Belief::value_type::second);
    auto entry = is_exact ? known_.find(belief) : known_.end();
    if (entry == known_.end()) {
      entry = known_.emplace(std::move(belief), next_node_);
      next_node_ += 1 + graph_.edges_from(entry->first[0].first).size();
      pending_.push_back(&entry->first);
    }
    return {entry->second, add_label(std::move(total), 0)};
  }

  const DecisionProblem& problem_;
  const Graph& graph_;
  std::span<const uint32_t> sights_;
  const Components& components_;
  std::vector<bool> may_decide_;
  Budget& budget_;

  BeliefGame game_;
  NodeId next_node_ = 0;
  std::unordered_multimap<Belief, NodeId, BeliefHash> known_;
  std::deque<const Belief*> pending_;
  std::map<std::pair<uint32_t, NodeId>, Quantity> under_way_;  // by component and node
  std::map<uint32_t, std::unique_ptr<Cycle>> cycles_;
};

}  // namespace
}  // namespace statesum::chain

namespace statesum {

std::optional<BeliefGame> game_of_beliefs(const DecisionProblem& problem, std::span<const uint32_t> sights,
                                          Budget& budget) {
  const Graph& graph = problem.graph;
  const Components components(graph, budget);
  const std::vector<NodeId> deciding =
      indexes_where(graph.size(), [&](NodeId node) { return problem.owners[node] != Owner::chance; });
  if (std::ranges::any_of(deciding, [&](NodeId node) { return is_on_cycle(graph, components, node); }))
    return std::nullopt;
  return chain::BeliefFinder(problem, sights, components, leading_to(graph, components, deciding), budget)
      .run();
}

}  // namespace statesum
