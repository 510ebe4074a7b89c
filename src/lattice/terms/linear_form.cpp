#include "lattice/terms/linear_form.h"

#include <algorithm>
#include <map>

#include "program/values/numeric.h"

namespace statesum::lattice {

bool is_linear(const Terms& terms, Value value) {
  return terms.is(value, Term::Kind::sum) ||
         (terms.is(value, Term::Kind::product) && terms[value].operands[1].is_rational());
}

// Coefficients are pushed down from the latest term, so that a shared one is visited once.
LinearForm linear_form(const Terms& terms, Value number, const std::function<bool(Value)>& may_open) {
  Store& store = terms.store();
  LinearForm form;
  std::map<uint32_t, Value> pending;
  const auto add = [&](Value value, Value coefficient) {
    Value& sum = is_term(value) ? pending.try_emplace(index_of(value), kZero).first->second : form.constant;
    sum = sum_of(store, sum, is_term(value) ? coefficient : product_of(store, coefficient, value));
  };

  for (add(number, kOne); !pending.empty();) {
    store.budget().poll();
    const auto latest = pending.extract(std::prev(pending.end()));
    const Value term = make_symbol(Symbol::term, latest.key());
    const Value coefficient = latest.mapped();
    const Values& operands = terms[term].operands;
    if (!is_linear(terms, term) || (term != number && !may_open(term))) {
      if (coefficient != kZero) form.parts.push_back({term, store.to_rational(coefficient)});
      form.has_cancelled |= coefficient == kZero;
    } else if (terms.is(term, Term::Kind::sum)) {
      for (const Value operand : operands) add(operand, coefficient);
    } else {
      add(operands[0], product_of(store, coefficient, operands[1]));
    }
  }
  std::ranges::reverse(form.parts);
  return form;
}

}  // namespace statesum::lattice
