#include "lattice/graphs/runs.h"

#include <algorithm>

#include "base/collections.h"
#include "program/values/numeric.h"

namespace statesum::lattice {

using Kind = Term::Kind;

Runs::Runs(Trace& owner, std::span<const Trace::Condition> conditions, std::optional<Measure> wanted)
    : trace(owner),
      gates(*owner.gates),
      measure(wanted),
      assumptions(owner.terms, mapped(conditions, &Trace::Condition::holds)) {
  if (!measure || measure == Measure::runs) return;
  for (const Trace::Weight& weight : trace.weights) add_weight(assumptions.simplified(weight.factor));
}

Runs::Runs(Trace& owner)
    : trace(owner), gates(*owner.gates), measure(Measure::chance), assumptions(owner.terms, {}) {}

// f(a + b + ...) is f(a) f(b) ..., so it needs no total.
void Runs::add_weight(Value factor) {
  Terms& terms = trace.terms;
  if (!terms.is(factor, Kind::exponential)) return weights_.push_back(factor);

  Store& store = terms.store();
  const Function& function = *terms[factor].function;
  const LinearForm form = linear_form(terms, terms[factor].operands[0], [](Value /*term*/) { return true; });
  weights_.push_back(function({&form.constant, 1}));
  for (const auto& [term, coefficient] : form.parts) {
    const auto at = [&](ValueSpan values) {
      return function(std::array{product_of(store, values[0], values[1])});
    };
    weights_.push_back(
        gates.tabulated(at, {term, store.rational(coefficient)}, {Recipe::Kind::power, index_of(factor)}));
  }
}

const Trace::Unknown* Runs::draw_of(Value unknown) const {
  const auto term_of = [](const Trace::Unknown& each) { return index_of(each.term); };
  const auto found = std::ranges::lower_bound(trace.unknowns, index_of(unknown), {}, term_of);
  return found != trace.unknowns.end() && found->term == unknown ? &*found : nullptr;
}

// One that is not drawn has a single option.
Value Runs::weight_of(Value unknown) {
  Store& store = trace.terms.store();
  if (draw_of(unknown) == nullptr) return kOne;
  const Trace::Unknown& own = *draw_of(unknown);
  const Value first = gates.values(unknown)[0];

  const auto weigh = [&](ValueSpan values) {
    if (values[1] == kFalse) return values[2] == first ? kOne : kZero;
    const Values& law = store.items(values[0]);
    const std::optional<uint32_t> index = find_in(store, law[0], values[2]);
    return index ? store.items(law[1])[*index] : kZero;
  };
  const Value is_drawn = measure ? assumptions.simplified(own.is_drawn) : kTrue;
  return gates.tabulated(weigh, {assumptions.simplified(own.law), is_drawn, unknown}, {Recipe::Kind::chance});
}

}  // namespace statesum::lattice
