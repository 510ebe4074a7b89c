#include "lattice/planning/plan.h"

#include <algorithm>

#include "base/collections.h"
#include "lattice/terms/declined.h"
#include "numbers/gmp_word.h"
#include "sweep/general/marginals.h"
#include "sweep/general/samples.h"
#include "sweep/steps/schedule.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

sweep::Problem blank_problem(const Board& board, uint32_t choices) {
  const Geometry& geometry = board.geometry;
  if (geometry.area() == 0) return {};

  sweep::Problem problem{.rows = static_cast<uint32_t>(board.lines()),
                         .cols = static_cast<uint32_t>(board.width()),
                         .choices = std::vector(geometry.area(), choices)};
  for (int64_t index = 0; index < geometry.area(); ++index) {
    const Point point = geometry.point_at(index);
    if (geometry.is_hole(point)) problem.choices[board.cell_of(point)] = 1;
  }
  if (board.extra_lines > 0) {
    problem.repeated_row = Board::kMargin;
    problem.extra_rows = board.extra_lines;
  }
  return problem;
}

// The tracer has shown that the model does the same all along a shortened lattice. This checks that the rules
// came out the same too.
void expect_repeats(const sweep::Problem& problem, Budget& budget) {
  const sweep::Schedule schedule(problem, budget);
  const uint32_t row = problem.repeated_row;
  if (schedule.kind_of(row - 1) != schedule.kind_of(row) ||
      schedule.kind_of(row) != schedule.kind_of(row + 1)) {
    throw Declined{"the rules change along the lattice"};
  }
}

template <class Work>
void blaming(Span span, Work work) {
  try {
    work();
  } catch (Declined& declined) {
    if (!declined.span) declined.span = span;
    throw;
  }
}

}  // namespace

Plan::Plan(Trace& trace, std::span<const Trace::Condition> conditions, std::optional<Measure> measure)
    : trace_(trace),
      terms_(trace.terms),
      measure_(measure.value_or(Measure::runs)),
      assumptions_(terms_, mapped(conditions, &Trace::Condition::holds)),
      factors_(terms_.diagrams(), blank_problem(trace.board, terms_.diagrams().choices())),
      readout_(terms_) {
  // Simplifying loses track of where a condition came from, so the widest one takes the blame.
  const auto size_of = [&](const Trace::Condition& each) {
    return is_term(each.holds) ? terms_[each.holds].size : 0;
  };
  blaming(conditions.empty() ? Span() : std::ranges::max(conditions, {}, size_of).span, [&] {
    for (const Value condition : assumptions_.conditions()) add_condition(condition);
  });
  if (!measure) return;

  if (measure == Measure::chance) {
    for (const Trace::Weight& chance : trace.chances) add_weight(chance.factor, chance.repeated);
  }
  for (const Trace::Weight& weight : trace.weights) {
    blaming(weight.span, [&] { add_weight(assumptions_.simplified(weight.factor), weight.repeated); });
  }
}

void Plan::add_condition(Value condition) {
  Diagrams& diagrams = terms_.diagrams();
  const std::optional<Diagram> diagram = terms_.work_out(condition, Terms::kPatientLimit);
  if (!diagram) {
    if (add_connection_rule(condition)) return;
    readout_.include(condition);
    wide_conditions_.push_back(condition);
  } else if (diagrams.is_constant(*diagram)) {
    is_impossible_ |= diagrams.value(*diagram) == kFalse;
  } else {
    factors_.require(*diagram);
  }
}

// A condition on one network's count alone drops a run as soon as it is doomed.
bool Plan::add_connection_rule(Value condition) {
  Readout readout(terms_);
  readout.include(condition);
  const Term* count = readout.sole_connection();
  if (count == nullptr || count->cap == sweep::CountRule::kNoCap) return false;

  sweep::CountRule rule{count->cap};
  for (uint32_t each = 0; each <= count->cap; ++each)
    rule.accepted.push_back(readout.read(condition, each) == kTrue);
  factors_.add({count->network, std::move(rule)});
  return true;
}

Quantity Plan::measured(Value weight) const {
  const Quantity quantity = terms_.store().to_quantity(weight);
  return measure_ == Measure::runs && !quantity.is_zero() ? 1 : quantity;
}

void Plan::add_weight(Value factor, bool repeated) {
  if (add_exponential(factor, repeated)) return;

  Diagrams& diagrams = terms_.diagrams();
  const std::optional<Diagram> diagram = terms_.work_out(factor, Terms::kPatientLimit);
  if (!diagram) {
    if (repeated) throw Declined{"a weight in a long loop depends on the whole lattice"};
    readout_.include(factor);
    wide_weights_.push_back(factor);
  } else if (diagrams.is_constant(*diagram)) {
    add_constant_weight(measured(diagrams.value(*diagram)), repeated ? terms_.stretch().copies : 1);
  } else {
    add_local_weight(*diagram, [&](Value weight) { return measured(weight); });
  }
}

// f(a + b + ...) is f(a) f(b) ..., so it needs no tally.
bool Plan::add_exponential(Value factor, bool repeated) {
  if (!terms_.is(factor, Kind::exponential)) return false;
  if (measure_ == Measure::runs) return true;
  if (terms_.stretch().copies > 1 && (repeated || !terms_.is_stretched(factor))) return false;

  const Term& term = terms_[factor];
  const std::optional<Total> total = as_total(terms_, term.operands[0]);
  if (!total) return false;

  Store& store = terms_.store();
  const auto at = [&](const Rational& exponent) {
    return store.to_quantity((*term.function)(std::array{store.rational(exponent)}));
  };

  // The sweep takes whole numbers, and no factor can be taken out of a count that differs from run to run.
  const auto has_whole_weight = [&](const Total::Count& count) {
    const Quantity weight = at(count.coefficient);
    return weight.is_exact() && weight.exact() > 0 && is_whole(weight.exact());
  };
  if (!std::ranges::all_of(total->counts, has_whole_weight)) return false;
  for (const auto& [count, coefficient] : total->counts)
    factors_.add({count->network, {count->cap}}, {at(coefficient)});

  Rational constant = total->offset;
  for (const Total::Part& part : total->parts) {
    const uint64_t copies = copies_of(terms_, part.diagram);
    constant -= part.least * Integer(gmp_word(copies));
    add_constant_weight(at(part.least), copies);
    add_local_weight(part.diagram, [&](Value value) {
      return at(store.to_rational(value) * part.coefficient - part.least);
    });
  }
  add_constant_weight(at(constant), 1);
  return true;
}

// The sweep takes whole numbers, so what the weights have in common is taken out.
void Plan::add_local_weight(Diagram diagram, const std::function<Quantity(Value)>& weight_of) {
  std::unordered_map<uint64_t, Quantity> weights;
  Rational unit = 0;
  for (const Value value : terms_.diagrams().values(diagram)) {
    const Quantity& weight = weights[value.bits()] = weight_of(value);
    if (weight.is_exact()) unit = common_unit(unit, weight.exact());
    has_reals_ |= !weight.is_exact();
  }
  if (unit == 0) unit = 1;
  add_constant_weight(unit, copies_of(terms_, diagram));

  for (auto& [value, weight] : weights) weight = weight / unit;
  if (std::ranges::all_of(weights, [](const auto& entry) { return entry.second.is_one(); })) return;
  factors_.add(diagram, [&](Value value) { return sweep::Weighting{weights.at(value.bits())}; });
}

void Plan::add_constant_weight(const Quantity& weight, uint64_t copies) {
  is_impossible_ |= weight.is_zero();
  has_reals_ |= !weight.is_exact();
  if (!weight.is_one()) shared_factors_[weight] += gmp_word(copies);
}

void Plan::ask_distribution(Value value) {
  value_ = assumptions_.simplified(value);
  blaming(trace_.outcome_span, [&] { readout_.include(value_); });
  readout_.add_rules(factors_);
  if (!readout_.is_empty()) tally_ = sweep::Tally::series;
  finish();

  problem_.last_tally = readout_.tallies() - 1;
  while (problem_.last_tally > 0 && !is_kept(problem_.last_tally)) --problem_.last_tally;
  for (uint64_t tally = 0; tally <= problem_.last_tally && !wide_weights_.empty(); ++tally) {
    for (const Value factor : wide_weights_) has_reals_ |= !measured(readout_.read(factor, tally)).is_exact();
  }
}

bool Plan::ask_total(Value number, sweep::Tally tally) {
  std::optional<Total> total = as_total(terms_, assumptions_.simplified(number));
  if (!total || !readout_.is_empty()) return false;

  total_ = std::move(*total);
  tally_ = tally;
  add_tally(factors_, terms_.store(), total_);
  finish();
  return true;
}

void Plan::finish() {
  problem_ = std::move(factors_).finish();
  if (problem_.extra_rows > 0) expect_repeats(problem_, terms_.store().budget());
}

bool Plan::is_kept(uint64_t tally) const {
  terms_.store().budget().poll();
  return std::ranges::all_of(wide_conditions_,
                             [&](Value each) { return readout_.read(each, tally) == kTrue; });
}

// What the conditions and the weights that depend on the totals make of a run.
Quantity Plan::weight_at(uint64_t tally) const {
  if (!is_kept(tally)) return 0;
  Quantity factor = 1;
  for (const Value weight : wide_weights_) factor *= measured(readout_.read(weight, tally));
  return factor;
}

std::vector<WeighedOutcome> Plan::distribution(const sweep::Sums& sums) const {
  std::vector<WeighedOutcome> outcomes;
  for (uint64_t tally = 0; tally < sums.values.size(); ++tally) {
    const Quantity factor = sums.values[tally].is_zero() ? 0 : weight_at(tally);
    if (!factor.is_zero()) outcomes.push_back({readout_.read(value_, tally), sums.values[tally] * factor});
  }
  return outcomes;
}

std::vector<Quantity> Plan::weights_by_tally() const {
  std::vector<Quantity> by_tally;
  for (uint64_t tally = 0; tally <= problem_.last_tally; ++tally) by_tally.push_back(weight_at(tally));
  return by_tally;
}

std::vector<std::vector<Quantity>> Plan::weigh_choices(const Arithmetic& arithmetic) const {
  if (is_impossible_) return {};
  return sweep::weigh_choices(problem_, weights_by_tally(), arithmetic, terms_.store().budget());
}

std::vector<std::vector<uint32_t>> Plan::sample_choices(std::span<Dice> dice,
                                                        const Arithmetic& arithmetic) const {
  if (is_impossible_) return {};
  return sweep::sample_choices(problem_, weights_by_tally(), dice, arithmetic, terms_.store().budget());
}

}  // namespace statesum::lattice
