#include "program/undecided/counter_kind.h"

#include <algorithm>

#include "program/operations/operators.h"
#include "program/undecided/coordinates.h"
#include "program/undecided/open_length.h"
#include "program/undecided/residues.h"

namespace statesum {
namespace {

// A counter that is compared with ever new constants is no counter.
constexpr int kMostRevisions = 4;

bool are_linear_or_numbers(Value left, Value right) {
  return (left.is(Type::linear) || left.is_number()) && (right.is(Type::linear) || right.is_number());
}

// The number that a linear value stands for as a divisor, or kMeasured; see `Guesses::divisors`.
Value fixed_divisor(Runtime& runtime, Value linear) {
  if (runtime.mode.sign_of_unknown || runtime.mode.coordinates != nullptr)
    reject_counter(runtime.store, linear);

  Values& used = runtime.seen.divisors;
  const size_t index = std::ranges::find(used, linear) - used.begin();
  if (index == used.size()) used.push_back(linear);
  if (index < runtime.guesses.divisors.size()) return runtime.guesses.divisors[index];

  if (!runtime.guesses.measures_divisor)
    throw WrongGuess{WrongGuess::Kind::counter_divides, first_counter(runtime.store, linear)};
  runtime.pending.measured = linear;
  return kMeasured;
}

int order_of_linear(Runtime& runtime, Value left, Value right) {
  if (runtime.length && (depends_on_length(runtime.store, left) || depends_on_length(runtime.store, right)))
    return compare_lengths(runtime, left, right);
  if (runtime.mode.sign_of_unknown && !left.is(Type::infinity) && !right.is(Type::infinity)) {
    const Value difference = calculate_linear(runtime.store, Operator::subtract, left, right);
    const bool is_unknown =
        difference.is(Type::linear) && first_counter(runtime.store, difference) == kUnknown;
    if (is_unknown) return runtime.mode.sign_of_unknown(difference);
  }
  return compare_linear(runtime.store, runtime.guesses, left, right);
}

// Past the threshold the comparison must come out the same for good, so the threshold can only move outwards.
CounterRule with_threshold(CounterRule rule, int64_t threshold, bool falls) {
  const bool is_further = falls ? threshold < rule.threshold : threshold > rule.threshold;
  const bool may_move =
      rule.kind == CounterRule::Kind::always ||
      (rule.kind != CounterRule::Kind::modulo && is_further && rule.revisions < kMostRevisions);
  if (!may_move) return {CounterRule::Kind::never};
  return {falls ? CounterRule::Kind::below : CounterRule::Kind::above, threshold, rule.revisions + 1};
}

// What does not keep a form linear. It gives an unbound value where nothing settles that.
Value divide_or_mask(Runtime& runtime, Operator operation, Value left, Value right) {
  const auto is_settled = [&](Value value) {
    return value.is_number() || is_in_coordinates(runtime.store, value);
  };
  if (is_settled(left) && is_settled(right))
    return runtime.mode.coordinates->calculate(operation, left, right);

  const bool is_residue = operation == Operator::modulo && right.is_small() && right.as_small() > 1 &&
                          right.as_small() <= CounterRule::kLargestModulus;
  // A player's policy is given by the variables in the state, which would not show the remainder.
  const bool may_keep = runtime.shortcuts.has(Shortcut::residues) && runtime.guesses.forgets;
  return is_residue && may_keep && first_counter(runtime.store, left) < kUnknown &&
                 !runtime.mode.sign_of_unknown
             ? residue_of(runtime, left, right.as_small())
             : Value();
}

// A draw with an end that moves with a table's coordinates.
Value call_with_coordinates(Runtime& runtime, const Builtin& builtin, ValueSpan arguments) {
  const auto is_end = [&](Value value) {
    return value.is_small() || is_in_coordinates(runtime.store, value);
  };
  Coordinates& coordinates = *runtime.mode.coordinates;
  if (!is_end(arguments[0])) return {};
  if (builtin.name == "builtins.divmod" && arguments[1].is_small()) {
    const Value quotient = coordinates.calculate(Operator::floor_divide, arguments[0], arguments[1]);
    return runtime.store.pair(quotient, coordinates.calculate(Operator::modulo, arguments[0], arguments[1]));
  }
  if (builtin.name == "random.randint" && is_end(arguments[1]))
    return coordinates.offer(arguments[0], arguments[1]);
  if (builtin.name != "random.randrange" || arguments[2].is_bound()) return {};

  const auto before = [&](Value stop) { return apply_binary(runtime, Operator::subtract, stop, kOne); };
  if (!arguments[1].is_bound()) return coordinates.offer(kZero, before(arguments[0]));
  return is_end(arguments[1]) ? coordinates.offer(arguments[0], before(arguments[1])) : Value();
}

class Counters : public Undecided {
 public:
  bool settle(Runtime& runtime, Value linear, Need need) const override {
    if (need > Need::number) reject_counter(runtime.store, linear);
    return true;
  }

  Value binary(Runtime& runtime, Operator operation, Value left, Value right) const override {
    if (runtime.length) {
      if (const Value result = calculate_with_length(runtime, operation, left, right); result.is_bound())
        return result;
    }
    if (!are_linear_or_numbers(left, right)) return {};
    if (operation > Operator::divide) {
      if (const Value result = divide_or_mask(runtime, operation, left, right); result.is_bound())
        return result;
    }
    if (operation != Operator::divide || !right.is(Type::linear))
      return calculate_linear(runtime.store, operation, left, right);

    const Value divisor = fixed_divisor(runtime, right);
    return is_signal(divisor) ? divisor : apply_binary(runtime, operation, left, divisor);
  }

  Value comparison(Runtime& runtime, Comparison comparison, Value left, Value right) const override {
    if (runtime.mode.coordinates == nullptr || comparison > Comparison::not_equal || !left.is_amount() ||
        !right.is_amount())
      return {};
    const Value difference = calculate_linear(runtime.store, Operator::subtract, left, right);
    if (!is_in_coordinates(runtime.store, difference)) return {};
    return Value::boolean(runtime.mode.coordinates->holds(comparison, difference));
  }

  Value order(Runtime& runtime, Value left, Value right) const override {
    return are_linear_or_numbers(left, right) ? Value::small(order_of_linear(runtime, left, right)) : Value();
  }

  Value magnitude(Runtime& /*runtime*/, Value linear) const override { return linear; }

  Value call(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments, size_t /*position*/,
             Need /*need*/) const override {
    if (runtime.mode.coordinates != nullptr) return call_with_coordinates(runtime, builtin, arguments);
    return runtime.length ? call_with_length(runtime, builtin, arguments) : Value();
  }

  void withdraw(const WrongGuess& guess, const Revision& revision) const override {
    Guesses& guesses = revision.guesses;
    const CounterRule rule = guesses.counter(guess.subject);
    const bool falls = revision.counters[guess.subject].only_falls;
    if (guess.value.is(Type::linear)) guesses.contrast = guess.value;
    guesses.set_counter(guess.subject, guess.number             ? with_threshold(rule, *guess.number, falls)
                                       : guess.value.is_small() ? with_modulus(rule, guess.value.as_small())
                                                                : CounterRule{CounterRule::Kind::never});
  }

  Description describe(const Store& store, Value linear) const override {
    const bool is_scaled = linear_form(store, linear).terms[0].coefficient != kOne;
    return {is_scaled ? "its remainder, and a counter for the rest" : "", ""};
  }
};

}  // namespace

const Undecided& counter_kind() {
  static const Counters kKind;
  return kKind;
}

}  // namespace statesum
