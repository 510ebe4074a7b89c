#include "program/undecided/counter_kind.h"

#include <algorithm>

#include "program/operations/operators.h"
#include "program/undecided/open_length.h"

namespace statesum {
namespace {

// A counter that is compared with ever new constants is no counter.
constexpr int kMostRevisions = 4;

bool are_linear_or_numbers(Value left, Value right) {
  return (left.is(Type::linear) || left.is_number()) && (right.is(Type::linear) || right.is_number());
}

// The number that a linear value stands for as a divisor, or kMeasured; see `Guesses::divisors`.
Value fixed_divisor(Runtime& runtime, Value linear) {
  if (runtime.mode.sign_of_unknown) reject_counter(runtime.store, linear);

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
      rule.kind == CounterRule::Kind::always || (is_further && rule.revisions < kMostRevisions);
  if (!may_move) return {CounterRule::Kind::never};
  return {falls ? CounterRule::Kind::below : CounterRule::Kind::above, threshold, rule.revisions + 1};
}

}  // namespace

namespace {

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
    if (operation != Operator::divide || !right.is(Type::linear))
      return calculate_linear(runtime.store, operation, left, right);

    const Value divisor = fixed_divisor(runtime, right);
    return is_signal(divisor) ? divisor : apply_binary(runtime, operation, left, divisor);
  }

  Value order(Runtime& runtime, Value left, Value right) const override {
    return are_linear_or_numbers(left, right) ? Value::small(order_of_linear(runtime, left, right)) : Value();
  }

  Value magnitude(Runtime& /*runtime*/, Value linear) const override { return linear; }

  Value call(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments, size_t /*position*/,
             Need /*need*/) const override {
    return runtime.length ? call_with_length(runtime, builtin, arguments) : Value();
  }

  void withdraw(const WrongGuess& guess, const Revision& revision) const override {
    Guesses& guesses = revision.guesses;
    const bool falls = revision.counters[guess.subject].only_falls;
    guesses.set_counter(guess.subject,
                        guess.number ? with_threshold(guesses.counter(guess.subject), *guess.number, falls)
                                     : CounterRule{CounterRule::Kind::never});
  }
};

}  // namespace

const Undecided& counter_kind() {
  static const Counters kKind;
  return kKind;
}

}  // namespace statesum
