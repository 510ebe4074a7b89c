#include "lattice/planning/readout.h"

#include <algorithm>

#include "base/collections.h"
#include "lattice/terms/declined.h"
#include "numbers/gmp_word.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

constexpr uint64_t kMostTallies = 20'000'000;

// Reading a value walks its terms as a tree, which this keeps small.
constexpr int kDeepestReadout = 12;

[[noreturn]] void decline() {
  throw Declined{"this depends on the whole lattice, and not just through a few totals"};
}

}  // namespace

void add_tally(Factors& factors, const Store& store, const Total& total, uint64_t place) {
  for (const Total::Part& part : total.parts) {
    factors.add(part.diagram,
                [&](Value value) { return sweep::Weighting{1, place * total.tally_of(store, part, value)}; });
  }
  for (const auto& [term, coefficient] : total.counts) {
    const Rational tally = coefficient / total.unit;
    factors.add({term->network, {term->cap}}, {1, place * tally.get_num().get_ui()});
  }
}

const Term* Readout::sole_connection() const {
  if (digits_.size() != 1) return nullptr;
  const Term& term = terms_[make_symbol(Symbol::term, digits_.begin()->first)];
  return term.kind == Kind::connection ? &term : nullptr;
}

void Readout::include(Value value, int depth) {
  if (!is_term(value) || digits_.contains(index_of(value))) return;
  if (depth > kDeepestReadout) decline();
  if (include_sum(value) || include_diagram(value, terms_.quick_limit())) return;

  switch (terms_[value].kind) {
    case Kind::both:
      if (terms_.is_stretched(value)) decline();
      if (terms_.flatten(value, Kind::both).size() > 4 && include_conjunction(value)) return;
      break;
    case Kind::maximum:
    case Kind::minimum:
      if (include_diagram(value, Terms::kPatientLimit)) return;
      break;
    case Kind::repeated:
      decline();
    default:
      break;
  }
  for (const Value operand : terms_[value].operands) include(operand, depth + 1);
}

bool Readout::include_sum(Value value) {
  if (!terms_.is(value, Kind::sum) && !terms_.is(value, Kind::connection)) return false;
  std::optional<Total> total = as_total(terms_, value);
  if (!total || total->largest_tally >= gmp_word(kMostTallies)) return false;
  add_digit(value, std::move(*total), {});
  return true;
}

// The digit is the value's number among those that the diagram has.
bool Readout::include_diagram(Value value, size_t limit) {
  const std::optional<Diagram> diagram = terms_.work_out(value, limit);
  if (!diagram) return false;

  Diagrams& diagrams = terms_.diagrams();
  Values values = diagrams.values(*diagram);
  std::map<uint64_t, int64_t> numbers;
  for (const Value each : values) numbers.emplace(each.bits(), numbers.size());
  const auto number_of = [&](ValueSpan each) { return Value::small(numbers.at(each[0].bits())); };

  const Value number = terms_.of(*diagrams.combine({&*diagram, 1}, number_of, SIZE_MAX));
  add_digit(value, *as_total(terms_, number), std::move(values));
  return true;
}

// The digit is the number of operands that are false.
bool Readout::include_conjunction(Value value) {
  Value broken = Value::small(0);
  for (const Value operand : terms_.flatten(value, Kind::both))
    broken = terms_.sum(broken, terms_.negation(operand));

  std::optional<Total> total = as_total(terms_, broken);
  if (!total) return false;
  add_digit(value, std::move(*total), {kTrue, kFalse});
  return true;
}

void Readout::add_digit(Value value, Total total, Values values) {
  const Integer tallies = (total.largest_tally + 1) * gmp_word(tallies_);
  if (tallies > gmp_word(kMostTallies)) decline();
  digits_.emplace(index_of(value), Digit{std::move(total), tallies_, std::move(values)});
  tallies_ = tallies.get_ui();
}

void Readout::add_rules(Factors& factors) const {
  for (const auto& [term, digit] : digits_) add_tally(factors, terms_.store(), digit.total, digit.place);
}

Value Readout::read(Value value, uint64_t tally) const {
  if (!is_term(value)) return value;

  if (const auto found = digits_.find(index_of(value)); found != digits_.end()) {
    const Digit& digit = found->second;
    const Rational total =
        digit.total.value_at(tally / digit.place % (digit.total.largest_tally.get_ui() + 1));
    if (digit.values.empty()) return terms_.store().rational(total);
    return digit.values[std::min<size_t>(total.get_num().get_ui(), digit.values.size() - 1)];
  }

  const Values operands = mapped(terms_[value].operands, [&](Value operand) { return read(operand, tally); });
  return terms_.evaluate(terms_[value], operands);
}

}  // namespace statesum::lattice
