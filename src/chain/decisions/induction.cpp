#include "chain/decisions/induction.h"

#include <algorithm>

#include "chain/decisions/policy_iteration.h"
#include "chain/decisions/scores.h"

namespace statesum::chain {
namespace {

template <class Scores>
class Induction {
 public:
  Induction(const Scores& scores, const InductionTask& task, Budget& budget)
      : scores_(scores), task_(task), arena_(task.arena), budget_(budget) {
    const NodeId size = arena_.graph.size();
    budget.reserve((sizeof(Number) + 8.0) * size, "valuing the states");
    values_.resize(size);
    readers_.resize(size);
    policy_.resize(size);

    for (const Quantity& weight : arena_.weights) weights_.push_back(scores_.from(weight));
    for (const Quantity& reward : arena_.rewards)
      rewards_.push_back(reward.is_zero() ? std::nullopt : std::optional(scores_.from(reward)));
    for (const EndValue& end : task.ends) values_[end.node] = scores_.from(end.value);
    for (NodeId node = 0; node < size; ++node) {
      for (const Edge& edge : arena_.graph.edges_from(node)) ++readers_[edge.target];
    }
    ++readers_[task.start];
  }

  Strategy run() && {
    const uint32_t count = task_.components.size();
    for (uint32_t component = count; component-- > 0;) {
      budget_.progress("valuing the states", count - component, count);
      const std::span<const NodeId> nodes = task_.components.nodes(component);
      if (nodes.size() > 1 ||
          std::ranges::count(arena_.graph.edges_from(nodes[0]), nodes[0], &Edge::target) > 0) {
        value_cycle(component);
      } else {
        value_node(nodes[0]);
      }
      for (const NodeId node : nodes) release_targets(node);
    }
    return {scores_.to_quantity(values_[task_.start]), std::move(policy_)};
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
    Number& value = values_[node];
    for (uint32_t place = 0; place < edges.size(); ++place) {
      const Number& along = value_along(edges[place]);
      if (!arena_.decides[node]) {
        scores_.add(value, scores_.multiply(along, weights_[edges[place].label]));
      } else if (place == 0) {
        value = along;
      } else if (scores_.keep_better(value, along)) {
        policy_[node] = place;
      }
    }
  }

  void value_cycle(uint32_t component) {
    const std::span<const NodeId> nodes = task_.components.nodes(component);
    Game game = {arena_.weights};
    size_t edges = 0;
    for (const NodeId node : nodes) edges += arena_.graph.edges_from(node).size();
    game.rewards.reserve(edges);  // growing would copy them all at once, between two polls

    for (const NodeId node : nodes) {
      budget_.poll();
      for (const Edge& edge : arena_.graph.edges_from(node)) {
        const bool inside = task_.components.of(edge.target) == component;
        game.graph.add_edge(
            inside ? std::ranges::lower_bound(nodes, edge.target) - nodes.begin() : nodes.size(), edge.label);
        game.rewards.push_back(inside ? arena_.rewards[edge.label] : scores_.to_quantity(value_along(edge)));
      }
      game.graph.finish_node();
      game.decides.push_back(arena_.decides[node]);
    }
    game.graph.finish_node();
    game.decides.push_back(false);

    const std::optional<Solution> solution = solve_game(game, task_.arithmetic, budget_);
    if (!solution) throw PrecisionLost{};
    for (size_t i = 0; i < nodes.size(); ++i) {
      values_[nodes[i]] = scores_.from(solution->values[i]);
      policy_[nodes[i]] = solution->policy[i];
    }
  }

  // A long number is freed as soon as the last node that needs it has been valued.
  void release_targets(NodeId node) {
    if constexpr (!std::is_trivially_copyable_v<Number>) {
      for (const Edge& edge : arena_.graph.edges_from(node)) {
        if (--readers_[edge.target] == 0) values_[edge.target] = Number();
      }
    }
  }

  Scores scores_;
  const InductionTask& task_;
  const Arena& arena_;
  Budget& budget_;
  std::vector<Number> weights_;
  std::vector<std::optional<Number>> rewards_;
  std::vector<Number> values_;
  std::vector<uint32_t> readers_;
  Number scratch_;
  Policy policy_;
};

// Nothing if doubles overflow, underflow or cancel too much.
std::optional<Strategy> try_doubles(const InductionTask& task, Budget& budget) {
  try {
    Strategy induced = Induction(DoubleScores(), task, budget).run();
    if (induced.value->bounds().relative_width() > task.arithmetic.tolerance) return std::nullopt;
    return induced;
  } catch (const PrecisionLost&) {
    return std::nullopt;
  }
}

}  // namespace

Strategy induce_backwards(const InductionTask& task, Budget& budget) {
  const Arithmetic& arithmetic = task.arithmetic;
  if (arithmetic.is_exact()) return Induction(ExactScores(), task, budget).run();

  if (arithmetic.bits <= Arithmetic::kMachineBits) {
    if (std::optional<Strategy> induced = try_doubles(task, budget)) return std::move(*induced);
  }
  return Induction(IntervalScores(arithmetic.bits + 64), task, budget).run();
}

}  // namespace statesum::chain
