#include "lattice/planning/summation.h"

#include "lattice/paths/natives.h"
#include "lattice/terms/linear_form.h"
#include "lattice/tracer/connections.h"
#include "program/grids/links.h"
#include "program/grids/views.h"
#include "program/model/outcomes.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

using Statistic = Query::Statistic;

bool is_for_total(const Plan& plan) {
  return plan.tally() == sweep::Tally::moments || plan.tally() == sweep::Tally::largest;
}

std::vector<WeighedOutcome> distribution_of(const Plan& plan, const Arithmetic& arithmetic) {
  std::vector<WeighedOutcome> outcomes = plan.distribution(plan.sweep(arithmetic));
  const Quantity scale = outcomes.empty() ? 1 : plan.scale(arithmetic);
  for (WeighedOutcome& outcome : outcomes) outcome.weight *= scale;
  return outcomes;
}

Quantity weight_of(const Plan& plan, const Arithmetic& arithmetic) {
  Quantity weight;
  for (const WeighedOutcome& outcome : distribution_of(plan, arithmetic)) weight += outcome.weight;
  return weight;
}

void expect_bounds(const Arithmetic& arithmetic, std::string reason) {
  if (!arithmetic.is_bounded()) throw NeedsBounds{std::move(reason)};
}

}  // namespace

Summation::Summation(Trace& trace, const Query& query)
    : trace_(trace), store_(trace.terms.store()), query_(query) {
  switch (query.statistic) {
    case Statistic::successes:
      add_weight_plan(trace.outcome);
      break;
    case Statistic::moments:
      for (const Value number : outcome_parts(store_, trace.outcome)) parts_.push_back(add_terms(number));
      break;
    case Statistic::distribution:
      add_plan().ask_distribution(trace.outcome);
      return;
    case Statistic::extreme:
      add_number_plan(trace.outcome, sweep::Tally::largest);
      break;
  }
  if (query.is_share) kept_ = &add_weight_plan(kTrue);
}

Summation::Part Summation::add_part(Value number) {
  const bool is_event = trace_.terms.is_boolean(number);
  return {is_event ? &add_weight_plan(number) : &add_number_plan(number, sweep::Tally::moments), is_event};
}

// The states of several connections multiply, so a mean over them is taken term by term.
std::vector<Summation::Part> Summation::add_terms(Value number) {
  if (trace_.linkages.size() < 2 || query_.wants_squares || !is_linear(trace_.terms, number))
    return {add_part(number)};

  const LinearForm form = linear_form(trace_.terms, number, [](Value /*term*/) { return true; });
  std::vector<Part> terms = {add_part(form.constant)};
  for (const auto& [term, coefficient] : form.parts)
    terms.emplace_back(add_part(term)).coefficient = coefficient;
  return terms;
}

Plan& Summation::add_plan(Value extra_condition) {
  std::vector<Trace::Condition> conditions = trace_.conditions;
  conditions.push_back({extra_condition, trace_.outcome_span});
  Plan& plan = plans_.emplace_back(trace_, conditions, query_.measure);
  if (query_.takes_other_route) plan.prefer(sweep::SweepKind::second_opinion);
  if (query_.sweep == Query::Sweep::tuned) plan.prefer(sweep::SweepKind::split);
  if (query_.sweep == Query::Sweep::general) plan.prefer(sweep::SweepKind::general);
  return plan;
}

const Plan& Summation::add_weight_plan(Value extra_condition) {
  Plan& plan = add_plan(extra_condition);
  plan.ask_distribution(kTrue);
  return plan;
}

// The least of a total is found as the largest of its negative. Extremes of booleans keep their type.
const Plan& Summation::add_number_plan(Value number, sweep::Tally tally) {
  Terms& terms = trace_.terms;
  const bool is_extreme = tally == sweep::Tally::largest;
  const bool may_be_total = is_extreme ? terms.sorts(number) == kNumber : terms.is_number(number);
  const bool is_negated = is_extreme && !query_.wants_largest;

  Plan& plan = add_plan();
  if (!may_be_total ||
      !plan.ask_total(is_negated ? terms.product(number, Value::small(-1)) : number, tally)) {
    plan.ask_distribution(number);
  }
  return plan;
}

Totals Summation::solve(const Arithmetic& arithmetic) const {
  for (const Plan& plan : plans_) {
    if (plan.has_reals()) expect_bounds(arithmetic, "a weight is a real number");
  }

  Totals totals;
  switch (query_.statistic) {
    case Statistic::successes:
      if (query_.wants_cells) weigh_cells(totals, arithmetic);
      totals.successes = weight_of(plans_[0], arithmetic);
      break;
    case Statistic::moments:
      totals.is_tuple = has_parts(trace_.outcome);
      for (const std::vector<Part>& terms : parts_) {
        Totals::Moments& all = totals.parts.emplace_back(moments(terms[0], arithmetic));
        for (const Part& term : std::span(terms).subspan(1))
          all.sum += Quantity(term.coefficient) * moments(term, arithmetic).sum;
      }
      break;
    case Statistic::distribution:
      for (const auto& [outcome, weight] : distribution_of(plans_[0], arithmetic)) {
        totals.outcomes.push_back({freeze_outcome(store_, thawed(store_, outcome)), weight});
        totals.kept += weight;
      }
      break;
    case Statistic::extreme:
      find_extreme(totals, arithmetic);
      break;
  }
  if (kept_ != nullptr) totals.kept = weight_of(*kept_, arithmetic);
  return totals;
}

// A vertex of `edges` chooses both the edge to its right and the one below it.
void Summation::weigh_edges(Totals& totals, const std::vector<std::vector<Quantity>>& weights) const {
  const Board& board = trace_.board;
  totals.links = ends_of(store_, shape_value(store_, board.geometry));
  auto& cells = totals.cells.emplace_back();
  for (const Link& link : weights.empty() ? std::vector<Link>() : edges_of(board.geometry)) {
    std::vector<Totals::Share>& shares = cells.emplace_back();
    for (const Quantity& weight : weights[board.cell_of(link.from)])
      shares.push_back({Value::boolean(keeps_edge(shares.size(), link.offset)), weight});
  }
}

void Summation::weigh_cells(Totals& totals, const Arithmetic& arithmetic) const {
  if (trace_.pieces)
    throw fault("`marginals` is about the cells of a `grid`, or about links", trace_.board_span);

  // A residue of 0 would not tell whether a value is possible.
  if (arithmetic.is_modular()) throw NoInverse{};

  const std::vector<std::vector<Quantity>> weights = plans_[0].weigh_choices(arithmetic);
  if (!trace_.is_grid) return weigh_edges(totals, weights);

  const Board& board = trace_.board;
  auto& cells = totals.cells;
  cells.assign(board.geometry.rows, std::vector<std::vector<Totals::Share>>(board.geometry.cols));
  for (uint32_t cell = 0; cell < weights.size(); ++cell) {
    const Point point = board.point_of(cell);
    for (size_t choice = 0; choice < weights[cell].size() && !board.geometry.is_hole(point); ++choice) {
      cells[point.row][point.col].push_back(
          {freeze_outcome(store_, trace_.cell_values[choice]), weights[cell][choice]});
    }
  }
}

Totals::Moments Summation::moments(const Part& part, const Arithmetic& arithmetic) const {
  const Plan& plan = *part.plan;
  if (part.is_event) {
    const Quantity weight = weight_of(plan, arithmetic);
    return {weight, weight};
  }

  Totals::Moments moments;
  if (!is_for_total(plan)) {
    for (const auto& [outcome, weight] : distribution_of(plan, arithmetic)) {
      if (outcome.is(Type::real)) expect_bounds(arithmetic, "an outcome is a real number");
      const Quantity number = store_.to_quantity(outcome);
      moments.sum += weight * number;
      moments.sum_of_squares += weight * number * number;
    }
    return moments;
  }

  const std::vector<Quantity> sums = plan.sweep(arithmetic).values;
  if (sums.empty()) return moments;
  const Quantity offset = plan.offset();
  const Quantity unit = plan.total().unit;
  const Quantity scale = plan.scale(arithmetic);
  return {scale * (offset * sums[0] + unit * sums[1]),
          scale * (offset * offset * sums[0] + 2 * offset * unit * sums[1] + unit * unit * sums[2])};
}

void Summation::find_extreme(Totals& totals, const Arithmetic& arithmetic) const {
  const Plan& plan = plans_[0];
  const int direction = query_.wants_largest ? 1 : -1;
  if (is_for_total(plan)) {
    const sweep::Sums sums = plan.sweep(arithmetic);
    if (sums.values.empty()) return;
    totals.extreme = store_.rational(direction * plan.total().value_at(sums.largest));
    totals.extreme_weight = sums.values[0] * plan.scale(arithmetic);
    return;
  }

  for (const auto& [outcome, weight] : distribution_of(plan, arithmetic))
    keep_extreme(store_, totals, direction, outcome, weight);
}

}  // namespace statesum::lattice
