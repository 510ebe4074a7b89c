#include "chain/decisions/induction.h"

#include <algorithm>

#include "chain/decisions/policy_iteration.h"
#include "chain/decisions/value_iteration.h"

namespace statesum::chain {
namespace {

template <class Scores>
class Induction {
 public:
  Induction(const Scores& scores, const Task& task, const Components& components, Budget& budget)
      : scores_(scores), task_(task), arena_(task.arena), components_(components), budget_(budget) {
    const NodeId size = arena_.graph.size();
    budget.reserve((sizeof(Number) + 8.0) * size, "valuing the states");
    values_.resize(size);
    policy_.resize(size);

    for (const Quantity& weight : arena_.weights) weights_.push_back(scores_.from(weight));
    for (const Quantity& reward : arena_.rewards)
      rewards_.push_back(reward.is_zero() ? std::nullopt : std::optional(scores_.from(reward)));
    for (const EndValue& end : task.ends) values_[end.node] = scores_.from(end.value);
    if (!std::is_trivially_copyable_v<Number> && !task.keeps_values) count_readers();
  }

  Strategy run() {
    return run([&](uint32_t component) { solve_cycle(component); });
  }

  template <class OnCycle>
  Strategy run(OnCycle on_cycle) {
    const uint32_t count = components_.size();
    for (uint32_t component = count; component-- > 0;) {
      budget_.progress("valuing the states", count - component, count);
      const std::span<const NodeId> nodes = components_.nodes(component);
      if (is_on_cycle(arena_.graph, components_, nodes[0])) {
        on_cycle(component);
      } else {
        value_node(nodes[0]);
      }
      for (const NodeId node : readers_.empty() ? nodes.first(0) : nodes) release_targets(node);
    }

    Strategy strategy = {scores_.to_quantity(values_[task_.start]), std::move(policy_)};
    for (size_t node = 0; task_.keeps_values && node < values_.size(); ++node) {
      budget_.poll();
      strategy.values.emplace_back(scores_.to_quantity(values_[node]));
    }
    return strategy;
  }

  // For doubles. True if the values are proved.
  bool iterate_cycle(uint32_t component, ValueIteration& iteration) {
    const std::span<const NodeId> nodes = components_.nodes(component);
    iteration.clear();
    for (const NodeId node : nodes) {
      for (const Edge& edge : arena_.graph.edges_from(node)) {
        const NodeId place = place_in(component, edge.target);
        iteration.add_edge(
            place, weights_[edge.label],
            place < nodes.size() ? rewards_[edge.label].value_or(Number()) : value_along(edge));
      }
      iteration.finish_node(arena_.owners[node]);
    }

    const bool is_proved = iteration.run(budget_);
    for (NodeId place = 0; place < nodes.size(); ++place) {
      values_[nodes[place]] = iteration.value(place);
      policy_[nodes[place]] = iteration.policy()[place];
    }
    return is_proved;
  }

 private:
  using Number = typename Scores::Number;

  // Valid until the next call.
  const Number& value_along(const Edge& edge) {
    if (!rewards_[edge.label]) return values_[edge.target];
    scratch_ = values_[edge.target];
    scores_.add(scratch_, *rewards_[edge.label]);
    return scratch_;
  }

  void value_node(NodeId node) {
    const std::span<const Edge> edges = arena_.graph.edges_from(node);
    for (uint32_t place = 0; place < edges.size(); ++place) {
      if (take_edge(scores_, arena_.owners[node], place == 0, values_[node], value_along(edges[place]),
                    weights_[edges[place].label]))
        policy_[node] = place;
    }
  }

  // Among the component's nodes, or after them.
  NodeId place_in(uint32_t component, NodeId node) const {
    const std::span<const NodeId> nodes = components_.nodes(component);
    return components_.of(node) == component ? std::ranges::lower_bound(nodes, node) - nodes.begin()
                                             : nodes.size();
  }

  void solve_cycle(uint32_t component) {
    const std::span<const NodeId> nodes = components_.nodes(component);
    Game game = {arena_.weights};
    size_t edges = 0;
    for (const NodeId node : nodes) edges += arena_.graph.edges_from(node).size();
    game.rewards.reserve(edges);  // growing would copy them all at once, between two polls

    for (const NodeId node : nodes) {
      budget_.poll();
      for (const Edge& edge : arena_.graph.edges_from(node)) {
        const NodeId place = place_in(component, edge.target);
        game.graph.add_edge(place, edge.label);
        game.rewards.push_back(place < nodes.size() ? arena_.rewards[edge.label]
                                                    : scores_.to_quantity(value_along(edge)));
      }
      game.graph.finish_node();
      game.owners.push_back(arena_.owners[node]);
    }
    game.graph.finish_node();
    game.owners.push_back(Owner::chance);

    const std::optional<Solution> solution = solve_game(game, task_.arithmetic, budget_);
    if (!solution) throw PrecisionLost{};
    for (size_t i = 0; i < nodes.size(); ++i) {
      values_[nodes[i]] = scores_.from(solution->values[i]);
      policy_[nodes[i]] = solution->policy[i];
    }
  }

  // A long number is freed as soon as the last node that needs it has been valued.
  void count_readers() {
    readers_.resize(values_.size());
    for (NodeId node = 0; node < values_.size(); ++node) {
      for (const Edge& edge : arena_.graph.edges_from(node)) ++readers_[edge.target];
    }
    ++readers_[task_.start];
  }

  void release_targets(NodeId node) {
    for (const Edge& edge : arena_.graph.edges_from(node)) {
      if (--readers_[edge.target] == 0) values_[edge.target] = Number();
    }
  }

  Scores scores_;
  const Task& task_;
  const Arena& arena_;
  const Components& components_;
  Budget& budget_;
  std::vector<Number> weights_;
  std::vector<std::optional<Number>> rewards_;
  std::vector<Number> values_;
  std::vector<uint32_t> readers_;
  Number scratch_;
  Policy policy_;
};

bool is_narrow(const Strategy& strategy, const Task& task) {
  return strategy.value->bounds().relative_width() <= task.arithmetic.tolerance;
}

// Nothing if doubles overflow, underflow or cancel too much.
std::optional<Strategy> try_doubles(const Task& task, const Components& components, Budget& budget) {
  try {
    Strategy induced = Induction(DoubleScores(), task, components, budget).run();
    if (!is_narrow(induced, task)) return std::nullopt;
    return induced;
  } catch (const PrecisionLost&) {
    return std::nullopt;
  }
}

}  // namespace

Strategy induce_backwards(const Task& task, const Components& components, Budget& budget) {
  if (task.arithmetic.is_exact()) return Induction(ExactScores(), task, components, budget).run();

  if (task.arithmetic.is_in_machine_floats()) {
    if (std::optional<Strategy> induced = try_doubles(task, components, budget)) return std::move(*induced);
  }
  return Induction(IntervalScores(task.arithmetic.bits + 64), task, components, budget).run();
}

Iterated iterate_backwards(const Task& task, const Components& components, bool wants_guess, Budget& budget) {
  try {
    Induction induction(DoubleScores(), task, components, budget);
    ValueIteration iteration;
    bool is_proved = true;
    Strategy strategy = induction.run([&](uint32_t component) {
      is_proved &= induction.iterate_cycle(component, iteration);
      if (!is_proved && !wants_guess) throw PrecisionLost{};
    });
    if (!is_proved || !task.arithmetic.is_bounded() || !is_narrow(strategy, task)) strategy.value.reset();
    return {std::move(strategy), true};
  } catch (const PrecisionLost&) {
    return {};
  }
}

}  // namespace statesum::chain
