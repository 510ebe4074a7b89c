#include "lattice/planning/assumptions.h"
#include "base/collections.h"

namespace statesum::lattice {

using Kind = Term::Kind;

// A condition is simplified only by those that are parts of it, so none can vouch for itself.
Assumptions::Assumptions(Terms& terms, ValueSpan conditions) : terms_(terms) {
  for (const Value condition : conditions) assume(condition);
  simplify_all();

  const Values given = std::exchange(conditions_, {});
  for (const Value condition : given) {
    const Value simpler = is_term(condition) ? rebuilt_[index_of(condition)] : condition;
    for (const Value part : terms_.flatten(simpler, Kind::both)) {
      if (part != kTrue) conditions_.push_back(part);
    }
  }
}

void Assumptions::assume(Value condition) {
  for (const Value part : terms_.flatten(condition, Kind::both)) {
    if (facts_.insert(part.bits()).second) conditions_.push_back(part);
  }
}

Value Assumptions::simplified(Value value) const {
  if (!is_term(value) || index_of(value) >= rebuilt_.size()) return value;
  if (facts_.contains(value.bits())) return kTrue;
  if (facts_.contains(terms_[value].negation.bits())) return kFalse;
  return rebuilt_[index_of(value)];
}

void Assumptions::simplify_all() {
  const uint32_t count = terms_.size();
  for (uint32_t index = 0; index < count; ++index) {
    terms_.store().budget().poll();
    rebuilt_.push_back(rebuilt(make_symbol(Symbol::term, index)));
  }
}

Value Assumptions::rebuilt(Value term) {
  const Values& before = terms_[term].operands;

  // A negation is known exactly when its operand is, and that must not settle it.
  if (terms_.is(term, Kind::negation)) return terms_.negation(rebuilt_[index_of(before[0])]);

  const Values after = mapped(before, [&](Value operand) { return simplified(operand); });
  if (after == before) return term;

  switch (terms_[term].kind) {
    case Kind::both:
      return terms_.both(after[0], after[1]);
    case Kind::choice:
      return terms_.choice(after[0], after[1], after[2]);
    default:
      return term;
  }
}

}  // namespace statesum::lattice
