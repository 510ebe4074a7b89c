#include "process/tables/table_totals.h"

#include <map>

#include "base/collections.h"
#include "program/model/outcomes.h"
#include "table/sums.h"

namespace statesum::tables {
namespace {

using table::Move;
using table::RowId;
using Output = TableTotals::Output;
using Total = Output::Total;

// The slots whose product it is, in ascending order.
using Monomial = std::vector<uint32_t>;

struct Term {
  Value coefficient;
  Monomial slots;
  int power_of_x = 0;
};

// The product of those numbers or linear values.
std::vector<Term> expand(Store& store, ValueSpan factors) {
  std::vector<Term> terms = {{kOne}};
  for (const Value factor : factors) {
    const LinearForm form = linear_form(store, factor);
    for (const Term& term : std::exchange(terms, {})) {
      if (form.constant != kZero)
        terms.push_back({product_of(store, term.coefficient, form.constant), term.slots, term.power_of_x});
      for (const LinearTerm& part : form.terms) {
        Term& product = terms.emplace_back(term);
        product.coefficient = product_of(store, term.coefficient, part.coefficient);
        if (part.counter == kCoordinate) {
          ++product.power_of_x;
        } else {
          product.slots.insert(std::ranges::upper_bound(product.slots, part.slot), part.slot);
        }
      }
    }
  }
  return terms;
}

Value outcome_at(Store& store, Value outcome, int64_t point) {
  if (outcome.is(Type::linear) || !find_linear(store, outcome)) return at_point(store, outcome, point);
  const Values items =
      mapped(Values(store.items(outcome)), [&](Value item) { return outcome_at(store, item, point); });
  return store.constant(outcome.type(), items, store.object(outcome).tag);
}

class PlanBuilder {
 public:
  PlanBuilder(Store& store, const Query& query, RowGraph graph, bool has_only_chances)
      : store_(store), query_(query), graph_(std::move(graph)) {
    plan.rows = graph_.rows;
    plan.scales = std::move(graph_.scales);
    plan.rows_of_chances = has_only_chances ? plan.rows.size() : 0;
    keeps_all = has_only_chances && std::ranges::count(graph_.moves, Way::kDropped, &Move::to) == 0;

    const RowId sink = add_row({0, 0});
    for (const Move& move : graph_.moves) {
      store_.budget().poll();
      if (move.to == Way::kEnded) add_end(move, graph_.labels[move.weight].values[0]);
    }
    add_copies();
    for (Move& move : graph_.moves) {
      move.weight = weight_of(graph_.labels[move.weight].weight);
      move.to = move.to >= Way::kDropped ? sink : move.to;
    }
    graph_.moves.insert(graph_.moves.end(), plan.moves.begin(), plan.moves.end());
    plan.moves = std::move(graph_.moves);
  }

  table::Plan plan;
  std::vector<Output> outputs;
  bool keeps_all;
  Value first_outcome;

 private:
  RowId add_row(Extent extent) {
    plan.rows.push_back(extent);
    return plan.rows.size() - 1;
  }

  RowId output_row(Output output, Extent extent = {0, 0}) {
    const auto [entry, is_new] =
        output_rows_.try_emplace({output.total, output.part, output.outcome.bits()}, plan.rows.size());
    if (is_new) {
      plan.outputs.push_back(add_row(extent));
      outputs.push_back(output);
    }
    plan.rows[entry->second] = plan.rows[entry->second] | extent;
    return entry->second;
  }

  uint32_t weight_of(Value weight) {
    const auto [entry, is_new] = weights_.try_emplace(weight.bits(), plan.weights.size());
    if (is_new) plan.weights.push_back(store_.to_quantity(weight));
    return entry->second;
  }

  uint32_t scale_times_x(uint32_t scale, int power) {
    if (power == 0) return scale;
    const auto [entry, is_new] = scales_.try_emplace({scale, power}, plan.scales.size());
    if (is_new) {
      table::Scale product = scale == Move::kUnscaled ? table::Scale() : plan.scales[scale];
      product.factors.insert(product.factors.end(), power, {1, 0});
      plan.scales.push_back(std::move(product));
    }
    return entry->second;
  }

  RowId copy_of(RowId row, const Monomial& slots) {
    if (slots.empty()) return row;
    const auto [entry, is_new] = copies_.try_emplace({row, slots}, plan.rows.size());
    if (is_new) {
      add_row(graph_.rows[row]);
      unfilled_.push_back(&*entry);
    }
    return entry->second;
  }

  // Adds the move's weight, times the product of the factors, to that row.
  void add_product(const Move& move, ValueSpan factors, RowId to) {
    Rational own_factor;
    for (const Term& term : expand(store_, factors)) {
      Move& added = plan.moves.emplace_back(move);
      added.from = copy_of(move.from, term.slots);
      added.to = to;
      added.weight = weight_of(product_of(store_, graph_.labels[move.weight].weight, term.coefficient));
      added.scale = scale_times_x(move.scale, term.power_of_x);
      if (added.from == to) own_factor += abs(store_.to_rational(term.coefficient));
    }

    // A counter that is scaled up at a point that leads to itself may have no mean.
    if (own_factor > 1) throw Declined{"a counter is scaled up"};
  }

  void add_end(Move move, Value outcome) {
    if (query_.is_share && !keeps_all) add_product(move, {}, output_row({Total::kept}));
    if (query_.statistic == Query::Statistic::moments) return add_moments(move, outcome);
    if (query_.statistic == Query::Statistic::successes) {
      if (outcome.as_word() == 1) add_product(move, {}, output_row({Total::successes}));
      return;
    }

    if (const std::optional<Value> counter = find_linear(store_, outcome_at(store_, outcome, 0)))
      reject_counter(store_, *counter);
    if (find_linear(store_, outcome)) move.first = move.last = {1, 0};
    add_product(move, {}, output_row({.total = Total::outcome, .outcome = outcome}, move.targets()));
  }

  void add_moments(const Move& move, Value outcome) {
    if (!first_outcome.is_bound()) first_outcome = outcome;
    const Values parts = outcome_parts(store_, outcome);
    if (has_parts(outcome) != has_parts(first_outcome) ||
        parts.size() != outcome_parts(store_, first_outcome).size())
      throw Declined{"the outcomes differ in shape"};

    for (size_t part = 0; part < parts.size(); ++part) {
      add_product(move, std::array{parts[part]}, output_row({Total::sum, part}));
      if (query_.wants_squares)
        add_product(move, std::array{parts[part], parts[part]}, output_row({Total::sum_of_squares, part}));
    }
  }

  void add_copies() {
    if (unfilled_.empty()) return;
    const size_t rows = graph_.rows.size();
    const std::vector<uint32_t> starts = table::sort_moves(
        graph_.moves, rows + 1, [&](const Move& move) { return std::min<size_t>(move.to, rows); });
    while (!unfilled_.empty()) {
      store_.budget().poll();
      const auto& [of, copy] = *take_last(unfilled_);
      for (const Move& move : std::span(graph_.moves).first(starts[of.first + 1]).subspan(starts[of.first]))
        add_product(move,
                    mapped(of.second, [&](uint32_t slot) { return graph_.labels[move.weight].values[slot]; }),
                    copy);
    }
  }

  using Copies = std::map<std::pair<RowId, Monomial>, RowId>;

  Store& store_;
  const Query& query_;
  RowGraph graph_;
  std::map<std::tuple<Total, size_t, uint64_t>, RowId> output_rows_;
  std::unordered_map<uint64_t, uint32_t> weights_;
  std::map<std::pair<uint32_t, int>, uint32_t> scales_;
  Copies copies_;
  std::vector<const Copies::value_type*> unfilled_;
};

}  // namespace

TableTotals::TableTotals(Exploration& exploration, const Query& query, RowGraph graph)
    : store_(exploration.store()), query_(query) {
  const bool has_only_chances =
      query.measure == Measure::chance && !exploration.instance().machine().runtime().seen.has_weighed;
  PlanBuilder built(store_, query, std::move(graph), has_only_chances);
  std::optional<table::Schedule> schedule = table::make_schedule(std::move(built.plan), store_.budget());
  if (!schedule) throw Declined{"some states may lie on a cycle"};

  schedule_ = std::move(*schedule);
  outputs_ = std::move(built.outputs);
  blank_.kept = built.keeps_all ? 1 : 0;
  blank_.is_tuple = built.first_outcome.is_bound() && has_parts(built.first_outcome);
  blank_.parts.resize(blank_.is_tuple ? store_.items(built.first_outcome).size() : 1);
}

void TableTotals::expect_short_numbers() const {
  constexpr double kMostBitSteps = 1e11;
  if (query_.prefers_speed && schedule_.work * table::denominator_bits(schedule_) > kMostBitSteps)
    throw NeedsBounds{"the exact numbers would be too long", true};
}

Totals TableTotals::solve(const Arithmetic& arithmetic) const {
  if (!arithmetic.is_bounded() && !std::ranges::all_of(schedule_.plan.weights, &Quantity::is_exact))
    throw NeedsBounds{"the model computes with real numbers"};
  if (arithmetic.is_exact()) expect_short_numbers();

  const bool lists_outcomes = query_.statistic == Query::Statistic::distribution;
  const table::Outputs sums =
      (lists_outcomes ? table::sum_with_true_zeros : table::sum)(schedule_, arithmetic, store_.budget());
  Totals totals = blank_;
  for (size_t index = 0; index < outputs_.size(); ++index) {
    const Output& output = outputs_[index];
    if (output.total == Total::kept) totals.kept = sums[index][0];
    if (output.total == Total::successes) totals.successes = sums[index][0];
    if (output.total == Total::sum) totals.parts[output.part].sum = sums[index][0];
    if (output.total == Total::sum_of_squares) totals.parts[output.part].sum_of_squares = sums[index][0];
    if (output.total == Total::outcome) add_outcomes(totals, index, sums[index]);
  }
  return totals;
}

void TableTotals::add_outcomes(Totals& totals, size_t output, const std::vector<Quantity>& weights) const {
  int64_t point = schedule_.plan.rows[schedule_.plan.outputs[output]].low;
  for (const Quantity& weight : weights) {
    if (!weight.is_zero())
      totals.outcomes.push_back({outcome_at(store_, outputs_[output].outcome, point), weight});
    ++point;
  }
}

}  // namespace statesum::tables
