#include "program/undecided/linear.h"

#include <algorithm>
#include <map>

#include "base/invariant.h"

namespace statesum {
namespace {

constexpr uint64_t kLinearMemo = 200;

// The items are the constant, then slot, counter and coefficient for each term.
Value intern(Store& store, const LinearForm& form) {
  STATESUM_INVARIANT(form.constant.is_finite() && std::ranges::is_sorted(form.terms, {}, &LinearTerm::slot));
  Values items = {form.constant};
  for (const LinearTerm& term : form.terms) {
    if (term.coefficient == Value::small(0)) continue;
    items.insert(items.end(), {Value::small(term.slot), Value::small(term.counter), term.coefficient});
  }
  return items.size() == 1 ? form.constant : store.immutable(Type::linear, items);
}

LinearForm scaled(Store& store, LinearForm form, Value factor) {
  form.constant = product_of(store, form.constant, factor);
  for (LinearTerm& term : form.terms) term.coefficient = product_of(store, term.coefficient, factor);
  return form;
}

LinearForm added(Store& store, const LinearForm& a, const LinearForm& b) {
  std::map<uint32_t, LinearTerm> by_slot;
  for (const LinearTerm& term : a.terms) by_slot.emplace(term.slot, term);
  for (const LinearTerm& term : b.terms) {
    const auto [entry, fresh] = by_slot.emplace(term.slot, term);
    if (!fresh) entry->second.coefficient = sum_of(store, entry->second.coefficient, term.coefficient);
  }

  LinearForm sum = {sum_of(store, a.constant, b.constant), {}};
  for (const auto& [slot, term] : by_slot) sum.terms.push_back(term);
  return sum;
}

Value calculate_form_afresh(Store& store, Operator operation, Value left, Value right) {
  const Value linear = left.is(Type::linear) ? left : right;
  const Value other = left.is(Type::linear) ? right : left;

  if ((operation == Operator::add || operation == Operator::subtract) &&
      (other.is_finite() || other.is(Type::linear))) {
    const Value sign = Value::small(operation == Operator::add ? 1 : -1);
    return intern(store,
                  added(store, linear_form(store, left), scaled(store, linear_form(store, right), sign)));
  }
  if (operation == Operator::multiply && other.is_rational()) {
    return intern(store, scaled(store, linear_form(store, linear), other));
  }
  if (operation == Operator::divide && right.is_rational()) {
    return intern(store, scaled(store, linear_form(store, left), quotient_of(store, Value::small(1), right)));
  }
  if (operation == Operator::modulo && right.is_small() && right != Value::small(0)) {
    const LinearForm form = linear_form(store, left);
    const auto vanishes = [&](const LinearTerm& term) {
      return term.counter == kUnknown &&
             calculate(store, operation, term.coefficient, right) == Value::small(0);
    };
    if (std::ranges::all_of(form.terms, vanishes)) return calculate(store, operation, form.constant, right);
  }
  reject_counter(store, linear);
}

// Asks for a threshold at the point where the form, which has no bound that settles its sign, is zero.
[[noreturn]] void ask_for_threshold(Store& store, Value linear) {
  const LinearForm form = linear_form(store, linear);
  if (form.terms.size() != 1) throw counter_is_read(form.terms[0].counter, std::nullopt, linear);
  if (!form.constant.is_rational()) reject_counter(store, linear);

  const LinearTerm& term = form.terms[0];
  const Rational root = -store.to_rational(form.constant) / store.to_rational(term.coefficient);
  const Integer threshold = root < 0 ? floor_of(root) : ceil_of(root);
  if (bit_length(threshold) > 60) reject_counter(store, linear);
  throw counter_is_read(term.counter, threshold.get_si());
}

}  // namespace

Value slot_value(Store& store, uint32_t slot, CounterId counter) {
  return store.immutable(
      Type::linear, std::array{Value::small(0), Value::small(slot), Value::small(counter), Value::small(1)});
}

LinearForm linear_form(const Store& store, Value value) {
  if (!value.is(Type::linear)) return {store.key(value), {}};

  const Values& items = store.items(value);
  LinearForm form = {items[0], {}};
  for (size_t i = 1; i < items.size(); i += 3) {
    form.terms.push_back({static_cast<uint32_t>(items[i].as_small()),
                          static_cast<CounterId>(items[i + 1].as_small()), items[i + 2]});
  }
  return form;
}

CounterId first_counter(const Store& store, Value linear) {
  return static_cast<CounterId>(store.items(linear)[2].as_small());
}

std::optional<Value> step_of_counter(const Store& store, Value linear, CounterId counter) {
  const Values& items = store.items(linear);
  const bool is_step = items.size() == 4 && items[2] == Value::small(counter) && items[3] == Value::small(1);
  return is_step ? std::optional(items[0]) : std::nullopt;
}

void reject_counter(const Store& store, Value linear) {
  throw counter_is_read(first_counter(store, linear));
}

Value calculate_linear(Store& store, Operator operation, Value left, Value right) {
  const uint64_t id = kLinearMemo + static_cast<uint64_t>(operation);
  Store::Memo& memo = store.memo(id, left, right);
  if (memo.operation != id || memo.left != left || memo.right != right) {
    memo = {id, left, right, calculate_form_afresh(store, operation, left, right)};
  }
  return memo.result;
}

Value form_value(Store& store, const LinearForm& form) {
  return intern(store, form);
}

std::optional<Value> linear_bound(Store& store, const Guesses& guesses, Value linear, int side) {
  const Values& items = store.items(linear);
  Value bound = items[0];
  if (!bound.is_rational()) return std::nullopt;

  for (size_t i = 1; i < items.size(); i += 3) {
    const CounterRule rule = guesses.counter(static_cast<CounterId>(items[i + 1].as_small()));
    const Value coefficient = items[i + 2];
    const bool needs_above = sign_of(store, coefficient) == side;
    if (rule.kind != (needs_above ? CounterRule::Kind::above : CounterRule::Kind::below)) return std::nullopt;
    bound = sum_of(store, bound, product_of(store, coefficient, Value::small(rule.threshold)));
  }
  return bound;
}

int compare_linear(Store& store, const Guesses& guesses, Value left, Value right) {
  if (right.is(Type::infinity)) return -sign_of(store, right);
  if (left.is(Type::infinity)) return sign_of(store, left);

  const Value difference = calculate_linear(store, Operator::subtract, left, right);
  if (!difference.is(Type::linear)) return sign_of(store, difference);

  for (const int side : {1, -1}) {
    const std::optional<Value> bound = linear_bound(store, guesses, difference, side);
    if (bound && sign_of(store, *bound) != -side) return side;
  }
  ask_for_threshold(store, difference);
}

}  // namespace statesum
