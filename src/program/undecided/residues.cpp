#include "program/undecided/residues.h"

#include <numeric>

#include "program/undecided/coordinates.h"

namespace statesum {
namespace {

Value combined(Store& store, Operator operation, Value left, Value right) {
  const bool is_linear = left.is(Type::linear) || right.is(Type::linear);
  return is_linear ? calculate_linear(store, operation, left, right)
                   : calculate(store, operation, left, right);
}

}  // namespace

Value residue_of(Runtime& runtime, Value value, int64_t modulus) {
  Store& store = runtime.store;
  LinearForm rest = linear_form(store, value);
  std::erase_if(rest.terms, [&](const LinearTerm& term) {
    if (term.counter == kCoordinate) return false;
    if (!rest.constant.is_integer() || !term.coefficient.is_small() || term.counter >= kUnknown)
      throw counter_is_read(term.counter);
    if (runtime.guesses.counter(term.counter).kind != CounterRule::Kind::modulo ||
        term.coefficient.as_small() % modulus != 0)
      throw counter_is_read(term.counter, std::nullopt, Value::small(modulus));
    return true;
  });

  if (rest.terms.empty()) return calculate(store, Operator::modulo, rest.constant, Value::small(modulus));
  return runtime.mode.coordinates->calculate(Operator::modulo, form_value(store, rest),
                                             Value::small(modulus));
}

Value quotient_beyond(Store& store, Value value, Value residue, int64_t modulus) {
  return combined(store, Operator::divide, combined(store, Operator::subtract, value, residue),
                  Value::small(modulus));
}

Value with_quotient(Store& store, Value residue, Value quotient, int64_t modulus) {
  return combined(store, Operator::add, combined(store, Operator::multiply, quotient, Value::small(modulus)),
                  residue);
}

CounterRule with_modulus(CounterRule rule, int64_t modulus) {
  const int64_t common = std::lcm(rule.modulus, modulus);
  const bool is_finer = rule.kind == CounterRule::Kind::always ||
                        (rule.kind == CounterRule::Kind::modulo && common != rule.modulus);
  if (!is_finer || common > CounterRule::kLargestModulus) return {CounterRule::Kind::never};
  return {.kind = CounterRule::Kind::modulo, .modulus = common};
}

}  // namespace statesum
