#include "lattice/graphs/eliminating.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/collections.h"
#include "base/text.h"
#include "lattice/graphs/drawn_runs.h"
#include "lattice/graphs/graph_faults.h"
#include "lattice/paths/natives.h"
#include "lattice/terms/declined.h"
#include "program/model/outcomes.h"

namespace statesum::lattice {
namespace {

using elimination::Tally;
using Statistic = Query::Statistic;

constexpr double kSecondsPerRow = 15e-9;
constexpr double kBytesPerRow = 80;
constexpr size_t kDrawsShown = 12;

Values cells_without_holes(const Trace& trace) {
  if (!trace.cells) throw Declined{"no run succeeds"};
  Values cells = trace.cells->values;
  std::erase(cells, Value());
  return cells;
}

}  // namespace

Eliminating::Eliminating(Trace& trace, const Query& query)
    : trace_(trace), store_(trace.terms.store()), query_(query), relations_(trace) {
  if (const std::optional<Failure> fault = find_fault(trace, relations_)) throw Failure(*fault);
  if (query.statistic != Statistic::successes || query.is_share)
    kept_runs_.emplace(trace, trace.conditions, query.measure);

  switch (query.statistic) {
    case Statistic::successes:
      plan_successes();
      break;
    case Statistic::moments:
      for (const Value number : outcome_parts(store_, trace.outcome))
        moments_.emplace_back(*kept_runs_, relations_, number, query);
      if (moments_.empty()) throw Declined{"the outcome is empty"};
      break;
    case Statistic::distribution:
      plan(network_, *kept_runs_, {.kept = kept_runs_->assumptions.simplified(trace.outcome)});
      break;
    case Statistic::extreme:
      plan_extreme();
      break;
  }
}

void Eliminating::plan(std::optional<Network>& network, Runs& runs, const Asked& asked) {
  expect_to_fit(network.emplace(runs, relations_, asked, query_.takes_other_route));
}

void Eliminating::plan_successes() {
  std::vector<Trace::Condition> conditions = trace_.conditions;
  conditions.push_back({trace_.outcome});
  successes_.emplace(trace_, conditions, query_.measure);

  const Values watched = query_.wants_samples ? mapped(trace_.unknowns, &Trace::Unknown::term)
                         : query_.wants_cells ? cells_without_holes(trace_)
                                              : Values();
  plan(network_, *successes_, {.watched = watched});
  if (query_.is_share) plan(kept_, *kept_runs_, {});
}

// The least of a total is found as the largest of its negative. Extremes of booleans keep their type.
void Eliminating::plan_extreme() {
  Terms& terms = trace_.terms;
  if (terms.sorts(trace_.outcome) == kNumber)
    extreme_ =
        Tallied::of(*kept_runs_, terms.product(trace_.outcome, Value::small(query_.wants_largest ? 1 : -1)));
  if (extreme_ && !extreme_->is_small(*trace_.gates)) extreme_.reset();
  plan(network_, *kept_runs_, extreme_ ? Asked{.amounts = extreme_->amounts} : Asked{.kept = trace_.outcome});
}

double Eliminating::cost() const {
  double rows = (network_ ? network_->tree().cost : 0) + (kept_ ? kept_->tree().cost : 0);
  for (const MomentsOfNumber& each : moments_)
    rows += each.network().tree().cost * static_cast<double>(each.networks());
  return rows;
}

Quantity Eliminating::weight_of(const Network& network, const Arithmetic& arithmetic) const {
  return network.sum(arithmetic, Tally::ignored).value_or(elimination::Sums()).weight;
}

Totals Eliminating::solve(const Arithmetic& arithmetic) {
  const bool has_reals = (network_ && network_->has_reals()) || (kept_ && kept_->has_reals()) ||
                         std::ranges::any_of(moments_, &MomentsOfNumber::has_reals);
  if (has_reals && !arithmetic.is_bounded()) throw NeedsBounds{"the model computes with real numbers"};

  Totals totals;
  switch (query_.statistic) {
    case Statistic::successes:
      if (query_.wants_cells) weigh_cells(totals, arithmetic);
      totals.successes = weight_of(*network_, arithmetic);
      if (kept_) totals.kept = weight_of(*kept_, arithmetic);
      break;
    case Statistic::moments:
      totals.is_tuple = has_parts(trace_.outcome);
      for (const MomentsOfNumber& part : moments_)
        totals.parts.push_back(part.solve(arithmetic, totals.kept));
      break;
    case Statistic::distribution:
      for (const auto& [outcome, weight] : network_->distribution(arithmetic)) {
        totals.outcomes.push_back({freeze_outcome(store_, thawed(store_, outcome)), weight});
        totals.kept += weight;
      }
      break;
    case Statistic::extreme:
      find_extreme(totals, arithmetic);
      break;
  }
  return totals;
}

// A residue of 0 would not tell whether a value is possible.
void Eliminating::weigh_cells(Totals& totals, const Arithmetic& arithmetic) const {
  if (arithmetic.is_modular()) throw NoInverse{};
  const Trace::Cells& cells = *trace_.cells;
  const auto marginals = network_->marginals(arithmetic);
  totals.links = cells.links;
  totals.cells.assign(cells.rows, std::vector<std::vector<Totals::Share>>(cells.cols));

  auto next = marginals.begin();
  for (int64_t cell = 0; cell < std::ssize(cells.values); ++cell) {
    if (!cells.values[cell].is_bound()) continue;
    for (const auto& [value, weight] : *next++)
      totals.cells[cell / cells.cols][cell % cells.cols].push_back(
          {freeze_outcome(store_, thawed(store_, value)), weight});
  }
}

void Eliminating::find_extreme(Totals& totals, const Arithmetic& arithmetic) const {
  const int direction = query_.wants_largest ? 1 : -1;
  if (!extreme_) {
    for (const auto& [outcome, weight] : network_->distribution(arithmetic))
      keep_extreme(store_, totals, direction, outcome, weight);
  } else if (const std::optional<elimination::Sums> sums = network_->sum(arithmetic, Tally::largest)) {
    const Rational largest =
        store_.to_rational(extreme_->offset) + extreme_->unit * Integer(gmp_word(sums->largest));
    keep_extreme(store_, totals, direction, store_.rational(direction * largest), sums->weight);
  }
  totals.kept = totals.extreme ? 1 : 0;
  if (query_.measure != Measure::runs) totals.extreme_weight.reset();
}

std::vector<SampledRun> Eliminating::sample(std::span<Dice> dice, const Arithmetic& arithmetic) {
  std::vector<SampledRun> runs;
  for (const Values& values : network_->sample(dice, arithmetic))
    runs.push_back(run_with(trace_, values, dice[runs.size()]));
  return runs;
}

std::vector<Passage> Eliminating::explain(bool with_table) {
  const elimination::JoinTree& tree = main().tree();
  std::unordered_map<uint32_t, size_t> numbers;
  for (const Trace::Unknown& unknown : trace_.unknowns)
    numbers.emplace(index_of(unknown.term), numbers.size());

  Values order = main().order();
  std::erase_if(order, [&](Value unknown) { return !numbers.contains(index_of(unknown)); });
  Passage passage = {"Elimination", {}, {{"place", "draw", "line"}}};
  std::vector<std::string> first;
  for (size_t place = 0; place < order.size(); ++place) {
    const size_t number = numbers.at(index_of(order[place]));
    if (place <= kDrawsShown) first.push_back(place < kDrawsShown ? std::to_string(number + 1) : "...");
    const Span span = trace_.unknowns[number].span;
    passage.table.push_back(
        {std::to_string(place + 1), std::to_string(number + 1), span ? std::to_string(span.line()) : ""});
  }
  if (!with_table) passage.table.clear();

  passage.lines = {
      fmt::format("draws that matter: {} of {}, with {} values that are worked out from them",
                  with_commas(order.size()), with_commas(trace_.unknowns.size()),
                  with_commas(main().graph().sizes.size() - order.size())),
      "the order, with the draws numbered as they are made: " +
          (first.empty() ? "none" : joined(first, ", ")),
      fmt::format("the width: {} of these at once, in tables of up to about {:.3g} rows", tree.width,
                  tree.most_rows),
      fmt::format("the cost: about {} of memory, {}", size_in_words(kBytesPerRow * tree.most_rows),
                  time_in_words(kSecondsPerRow * cost()))};
  if (!main().notes().empty()) passage.lines.erase(passage.lines.begin(), passage.lines.begin() + 2);
  passage.lines.insert(passage.lines.begin(), main().notes().begin(), main().notes().end());
  if (!moments_.empty() && moments_[0].networks() > 1)
    passage.lines.push_back(fmt::format("`mean` is taken term by term, and this is one of {} terms",
                                        with_commas(moments_[0].networks())));
  return {passage};
}

}  // namespace statesum::lattice
