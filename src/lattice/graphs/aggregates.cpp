#include "lattice/graphs/aggregates.h"

#include "base/collections.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

Values operands_within(const Terms& terms, Value term, const std::function<bool(Value)>& may_open) {
  Values found;
  for (Values pending = {term}; !pending.empty();) {
    const Value next = take_last(pending);
    if (terms.is(next, terms[term].kind) && (next == term || may_open(next))) {
      pending.insert(pending.end(), terms[next].operands.begin(), terms[next].operands.end());
    } else {
      found.push_back(next);
    }
  }
  return found;
}

}  // namespace

std::optional<Aggregate> Aggregate::of(Terms& terms, Value term, const std::function<bool(Value)>& may_open) {
  Aggregate aggregate(terms, term);
  const Kind kind = aggregate.kind_;
  if (kind == Kind::both || kind == Kind::maximum || kind == Kind::minimum) {
    aggregate.parts_ = operands_within(terms, term, may_open);
    return aggregate.parts_.size() > 2 ? std::optional(std::move(aggregate)) : std::nullopt;
  }

  const bool is_cut = kind == Kind::clamp || kind == Kind::remainder;
  if (!is_cut && !is_linear(terms, term)) return std::nullopt;
  const Value sum = is_cut ? terms[term].operands[0] : term;
  const LinearForm form =
      !is_cut || may_open(sum) ? linear_form(terms, sum, may_open) : LinearForm{kZero, {{sum, 1}}};
  if (!is_cut && form.parts.size() <= 2 && terms.gates->table(term)) return std::nullopt;
  return aggregate.take_sum(form) ? std::optional(std::move(aggregate)) : std::nullopt;
}

bool Aggregate::take_sum(const LinearForm& form) {
  Gates& gates = *terms_->gates;
  Store& store = terms_->store();
  const std::optional<Extent> whole = gates.extent(form);
  if (!whole) return false;

  // A clamped sum is counted from the end that is nearer to its bounds.
  const Values& operands = (*terms_)[term_].operands;
  bool counts_down = false;
  if (kind_ == Kind::clamp) {
    const Rational upwards = store.to_rational(operands[2]) - whole->low;
    const Rational downwards = whole->high - store.to_rational(operands[1]);
    counts_down = downwards < upwards;
    limit_ = store.rational(std::max<Rational>(std::min(upwards, downwards), 0));
  }
  if (kind_ == Kind::remainder) limit_ = operands[1];
  direction_ = Value::small(counts_down ? -1 : 1);
  offset_ = store.rational(counts_down ? whole->high : whole->low);

  for (const LinearForm::Part& part : form.parts) {
    const Rational coefficient = counts_down ? -part.coefficient : part.coefficient;
    parts_.push_back(part.term);
    coefficients_.push_back(store.rational(coefficient));
    shifts_.push_back(store.rational(-gates.extent(part.term, coefficient)->low));
  }
  if (parts_.empty()) parts_ = coefficients_ = shifts_ = {kZero};
  return true;
}

Value Aggregate::leaf(size_t part) const {
  if (!is_sum()) return parts_[part];
  Store& store = terms_->store();
  const auto scaled = [&](ValueSpan values) {
    return sum_of(store, product_of(store, values[0], values[1]), values[2]);
  };
  return terms_->gates->tabulated(scaled, {parts_[part], coefficients_[part], shifts_[part]},
                                  {Recipe::Kind::scaled});
}

Value Aggregate::combined(Value a, Value b) const {
  Store& store = terms_->store();
  const auto combine = [&](ValueSpan values) {
    if (!is_sum()) return terms_->evaluate({.kind = kind_}, values);
    const Value sum = sum_of(store, values[0], values[1]);
    if (kind_ == Kind::remainder) return calculate(store, Operator::modulo, sum, limit_);
    return kind_ == Kind::clamp && compare_numbers(store, sum, limit_) > 0 ? limit_ : sum;
  };
  return terms_->gates->tabulated(combine, {a, b},
                                  {Recipe::Kind::aggregate, static_cast<uint32_t>(kind_), limit_});
}

Value Aggregate::finish(Value all) const {
  if (!is_sum()) return all;
  Store& store = terms_->store();
  Values operands = (*terms_)[term_].operands;
  operands[0] = sum_of(store, offset_, product_of(store, direction_, all));
  return limit_.is_bound() ? terms_->evaluate((*terms_)[term_], operands) : operands[0];
}

}  // namespace statesum::lattice
