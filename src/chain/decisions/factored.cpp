#include "chain/decisions/factored.h"

#include <algorithm>

#include "base/collections.h"
#include "chain/decisions/scores.h"
#include "engine/components.h"

namespace statesum::chain {
namespace {

template <class Scores>
class RowInduction {
 public:
  RowInduction(const Scores& scores, const DecisionProblem& problem, const Factors& factors, Budget& budget)
      : scores_(scores),
        problem_(problem),
        graph_(problem.graph),
        factors_(factors),
        budget_(budget),
        weights_(numbers_of(problem.weights)),
        rewards_(numbers_of(problem.rewards)),
        turn_weights_(mapped(factors.turns, [&](const Turn& turn) { return numbers_of(turn.weights); })),
        rows_(graph_.size()),
        readers_(graph_.size()) {
    for (const EndValue& end : problem.ends) rows_[end.node] = {scores_.from(end.value)};
    for (NodeId node = 0; node < graph_.size(); ++node) {
      for (const Edge& edge : graph_.edges_from(node)) ++readers_[edge.target];
    }
  }

  // The order is depth first, so a row that only one node reads is soon freed again.
  Quantity run() && {
    const Components order(graph_, budget_);
    for (uint32_t left = order.size(); left-- > 0;) {
      budget_.progress("valuing the states", order.size() - left, order.size());
      const NodeId node = order.nodes(left)[0];
      if (!graph_.edges_from(node).empty()) value_node(node);
      for (const Edge& edge : graph_.edges_from(node)) {
        if (--readers_[edge.target] == 0) rows_[edge.target] = Row();
      }
    }
    return scores_.to_quantity(rows_[problem_.start][0]);
  }

 private:
  using Number = typename Scores::Number;
  using Row = std::vector<Number>;

  Row numbers_of(std::span<const Quantity> quantities) const {
    return mapped(quantities, [&](const Quantity& each) { return scores_.from(each); });
  }

  Owner aim_of(Owner owner) const { return problem_.maximize ? owner : other_side(owner); }

  void value_node(NodeId node) {
    const std::span<const Edge> edges = graph_.edges_from(node);
    const TotalRange range = factors_.ranges[node];
    const uint32_t role = factors_.roles[node];
    Row& row = rows_[node];
    row.resize(range.size());
    if (role < factors_.turns.size()) return value_turn(node, role);

    scratch_.resize(std::max(scratch_.size(), row.size()));
    for (size_t place = 0; place < edges.size(); ++place) {
      if (role == Factors::kReadsTotal) {
        fill_along(edges[place], range.low + static_cast<int64_t>(place), {&row[place], 1});
      } else {
        fill_along(edges[place], range.low, {scratch_.data(), row.size()});
        take_row(aim_of(problem_.owners[node]), place == 0, row, scratch_.data(),
                 weights_[edges[place].label]);
      }
    }
  }

  // What the edge is worth with the totals from `low` on.
  void fill_along(const Edge& edge, int64_t low, std::span<Number> out) const {
    const Shift shift = factors_.shifts[edge.label];
    const Number* later =
        &rows_[edge.target][(shift.keeps ? low : 0) + shift.amount - factors_.ranges[edge.target].low];
    if (shift.keeps) {
      std::copy_n(later, out.size(), out.begin());
    } else {
      std::ranges::fill(out, *later);
    }
    if (problem_.rewards[edge.label].is_zero()) return;
    for (Number& value : out) scores_.add(value, rewards_[edge.label]);
  }

  // Each case has a loop of its own, which the compiler can turn into vector instructions.
  void take_row(Owner owner, bool is_first, std::span<Number> row, const Number* along,
                const Number& weight) const {
    if (owner == Owner::chance) {
      if (is_first) std::ranges::fill(row, Number());
      for (Number& value : row) scores_.add(value, scores_.multiply(*along++, weight));
    } else if (is_first) {
      std::copy_n(along, row.size(), row.begin());
    } else if (owner == Owner::player) {
      for (Number& value : row) scores_.keep_larger(value, *along++);
    } else {
      for (Number& value : row) scores_.keep_smaller(value, *along++);
    }
  }

  // A few totals at a time, so that the turn's values stay in the cache.
  void value_turn(NodeId node, uint32_t index) {
    constexpr size_t kWidth = 16;
    const Turn& turn = factors_.turns[index];
    const std::span<const Edge> exits = graph_.edges_from(node);
    Row& row = rows_[node];
    scratch_.resize(std::max(scratch_.size(), turn.graph.size() * kWidth));

    for (size_t first = 0; first < row.size(); first += kWidth) {
      budget_.poll();
      const auto part = [&](size_t inner) {
        return std::span(&scratch_[inner * kWidth], std::min(kWidth, row.size() - first));
      };
      for (size_t exit = 0; exit < exits.size(); ++exit)
        fill_along(exits[exit], factors_.ranges[node].low + static_cast<int64_t>(first), part(exit));
      for (NodeId inner = exits.size(); inner < turn.graph.size(); ++inner) {
        const std::span<const Edge> edges = turn.graph.edges_from(inner);
        for (const Edge& edge : edges)
          take_row(aim_of(turn.owners[inner]), &edge == edges.data(), part(inner), part(edge.target).data(),
                   turn_weights_[index][edge.label]);
      }
      std::ranges::copy(part(turn.graph.size() - 1), &row[first]);
    }
  }

  Scores scores_;
  const DecisionProblem& problem_;
  const Graph& graph_;
  const Factors& factors_;
  Budget& budget_;
  Row weights_;
  Row rewards_;
  std::vector<Row> turn_weights_;
  std::vector<Row> rows_;
  std::vector<uint32_t> readers_;
  Row scratch_;
};

}  // namespace
}  // namespace statesum::chain

namespace statesum {

std::optional<std::vector<TotalRange>> ranges_of_total(const Graph& graph, std::span<const Shift> shifts,
                                                       size_t most, Budget& budget) {
  const Components order(graph, budget);
  std::vector<TotalRange> ranges(graph.size());
  ranges[0] = {0, 0};
  for (uint32_t place = 0; place < order.size(); ++place) {
    const NodeId node = order.nodes(place)[0];
    if (ranges[node].size() > most) return std::nullopt;
    for (const Edge& edge : graph.edges_from(node)) {
      const Shift shift = shifts[edge.label];
      const TotalRange before = shift.keeps ? ranges[node] : TotalRange{0, 0};
      TotalRange& after = ranges[edge.target];
      after = {std::min(after.low, before.low + shift.amount),
               std::max(after.high, before.high + shift.amount)};
    }
  }
  return ranges;
}

Quantity value_of_factored(const DecisionProblem& problem, const Factors& factors,
                           const Arithmetic& arithmetic, Budget& budget) {
  using chain::RowInduction;
  if (arithmetic.is_in_machine_floats())
    return RowInduction(chain::DoubleScores(), problem, factors, budget).run();
  if (arithmetic.is_bounded())
    return RowInduction(chain::IntervalScores(arithmetic.bits + 64), problem, factors, budget).run();

  const Quantity value = RowInduction(chain::ExactScores(), problem, factors, budget).run();
  return arithmetic.is_modular() && value.is_exact() ? value.modulo(arithmetic.modulus) : value;
}

}  // namespace statesum
