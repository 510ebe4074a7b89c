#include "lattice/graphs/moments.h"

#include <algorithm>

#include "lattice/graphs/graph_faults.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

// In rows of a join: a sum that is not worth a second thought, and the planning of one factor.
constexpr double kCheapSum = 1e6;
constexpr double kRowsPerFactor = 500;

// A whole number below all its multiples by the coefficient.
Rational floor_of_reals(Store& store, const Values& values, const Rational& coefficient) {
  double least = HUGE_VAL;
  for (const Value value : values) least = std::min(least, store.to_double(value) * coefficient.get_d());
  constexpr double kMargin = 1e-9;
  return Rational(std::floor(least - kMargin * std::abs(least)) - 1);
}

}  // namespace

Tallied Tallied::of(Runs& runs, Value number) {
  Terms& terms = runs.trace.terms;
  Store& store = terms.store();
  const LinearForm form =
      linear_form(terms, runs.assumptions.simplified(number), [](Value /*term*/) { return true; });

  Tallied tallied = {form.constant, 0};
  std::vector<Rational> lows;
  for (const auto& [term, coefficient] : form.parts) {
    const std::optional<Extent> extent = runs.gates.extent(term, coefficient);
    lows.push_back(extent ? extent->low : floor_of_reals(store, runs.gates.values(term), coefficient));
    tallied.offset = sum_of(store, tallied.offset, store.rational(lows.back()));
    if (extent) tallied.unit = common_unit(tallied.unit, extent->step);
  }
  if (tallied.unit == 0) tallied.unit = 1;

  const auto scaled = [&](ValueSpan values) {
    return sum_of(store, product_of(store, values[0], values[1]), values[2]);
  };
  for (size_t index = 0; index < lows.size(); ++index) {
    const Values operands = {form.parts[index].term,
                             store.rational(form.parts[index].coefficient / tallied.unit),
                             store.rational(-lows[index] / tallied.unit)};
    tallied.amounts.push_back(runs.gates.tabulated(scaled, operands, {Recipe::Kind::scaled}));
  }
  return tallied;
}

bool Tallied::is_small(Gates& gates) const {
  constexpr double kLargestTally = 1e18;
  Rational most = 0;
  for (const Value amount : amounts) {
    const std::optional<Extent> extent = is_term(amount) ? gates.extent(amount, 1) : std::nullopt;
    if (!extent && amount != kZero) return false;
    if (extent) most += extent->high;
  }
  return offset.is_rational() && most < kLargestTally;
}

// One sum needs all the terms at once. Each term alone needs only the draws that it and the conditions read.
MomentsOfNumber::MomentsOfNumber(Runs& runs, Relations& relations, Value number, const Query& query)
    : runs_(runs),
      relations_(relations),
      tallied_(Tallied::of(runs, number)),
      tally_(query.wants_squares ? elimination::Tally::moments : elimination::Tally::mean) {
  network_.emplace(runs, relations, Asked{.amounts = tallied_.amounts}, query.takes_other_route);
  if (!query.wants_squares && tallied_.amounts.size() > 1 && network_->tree().cost > kCheapSum) {
    Network alone(runs, relations, {.amounts = {tallied_.amounts.back()}});
    const double cost =
        alone.tree().cost + kRowsPerFactor * static_cast<double>(alone.graph().factors.size());
    is_term_by_term_ = cost * static_cast<double>(tallied_.amounts.size()) < network_->tree().cost;
    if (is_term_by_term_) network_.emplace(std::move(alone));
  }
  expect_to_fit(*network_);
}

bool MomentsOfNumber::has_reals() const {
  return !tallied_.offset.is_rational() || network_->has_reals();
}

Totals::Moments MomentsOfNumber::solve(const Arithmetic& arithmetic, Quantity& kept) const {
  Store& store = runs_.trace.terms.store();
  std::optional<elimination::Sums> sums = network_->sum(arithmetic, tally_);
  if (!sums) return {};

  kept = sums->weight;
  for (size_t index = 0; index + 1 < networks(); ++index) {
    const auto portion = store.budget().in_portion(
        {static_cast<double>(index) / static_cast<double>(networks()), 1 / static_cast<double>(networks())});
    const Network alone(runs_, relations_, {.amounts = {tallied_.amounts[index]}});
    expect_to_fit(alone);
    if (alone.has_reals() && !arithmetic.is_bounded())
      throw NeedsBounds{"the model computes with real numbers"};
    sums->first += alone.sum(arithmetic, tally_).value().first;
  }

  const Quantity offset = store.to_quantity(tallied_.offset);
  const Quantity unit = tallied_.unit;
  return {offset * kept + unit * sums->first,
          offset * offset * kept + 2 * offset * unit * sums->first + unit * unit * sums->second};
}

}  // namespace statesum::lattice
