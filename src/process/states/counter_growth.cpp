#include "process/states/counter_growth.h"

#include <algorithm>

#include "program/undecided/coordinates.h"

namespace statesum {
namespace {

bool is_modest(Value amount) {
  constexpr int64_t kLargestModest = int64_t{1} << 32;
  return amount.is_small() ? std::abs(amount.as_small()) < kLargestModest : !amount.is(Type::big_integer);
}

}  // namespace

void CounterGrowth::note_afresh(Value value, CounterId counter) {
  if (counter == kUnknown || has_coordinate(store_, value)) return;

  const ValueSpan parts = value.is(Type::linear) ? ValueSpan(store_.items(value)) : ValueSpan(&value, 1);
  if (!std::ranges::all_of(parts, &Value::is_integer)) store_.scalar_guesses().note_fractional_counter();
  if (value.is(Type::linear) && is_fast(value, counter)) store_.scalar_guesses().note_telling_use();
  recent_[value.payload() % recent_.size()] = {value, counter};
}

bool CounterGrowth::is_fast(Value value, CounterId counter) {
  if (const std::optional<Value> step = step_of_counter(store_, value, counter)) return !is_modest(*step);

  const LinearForm form = linear_form(store_, value);
  Rational own_factor = 0;
  bool is_fast = !is_modest(form.constant);
  for (const LinearTerm& term : form.terms) {
    if (term.counter == counter) {
      own_factor += abs(store_.to_rational(term.coefficient));
    } else {
      feeds_.emplace(term.counter, counter);
      is_fast = is_fast || !is_modest(term.coefficient) || feeds(counter, term.counter);
    }
  }
  return is_fast || own_factor > 1;
}

// Directly, or by way of others.
bool CounterGrowth::feeds(CounterId source, CounterId target) const {
  std::vector<CounterId> reached = {source};
  for (size_t index = 0; index < reached.size(); ++index) {
    for (const auto& [from, to] : feeds_) {
      if (from == reached[index] && std::ranges::count(reached, to) == 0) reached.push_back(to);
    }
  }
  return std::ranges::count(reached, target) > 0;
}

}  // namespace statesum
