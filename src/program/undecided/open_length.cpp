#include "program/undecided/open_length.h"

#include <algorithm>

#include "program/containers/formatting.h"
#include "program/values/ranges.h"

namespace statesum {
namespace {

// Shorter lengths than `least` are solved one by one. This also ends a loop that compares as it counts.
constexpr int64_t kLargestLeast = 10'000;

// They keep nominal passes within a word, and the offset far below the nominal length.
constexpr int64_t kSteepestSlope = 1 << 20;
constexpr int64_t kLargestOffset = kNominalLength / 4;

// Terms are in the order of their slots, so these two come after those of any counter.
Value unknown(Store& store, CounterId counter) {
  return slot_value(store, counter, counter);
}

bool has_term(const Store& store, Value value, CounterId counter) {
  return value.is(Type::linear) &&
         std::ranges::count(linear_form(store, value).terms, counter, &LinearTerm::counter) > 0;
}

bool is_whole_at_all_lengths(const Store& store, Value value) {
  if (!is_affine_in_length(store, value)) return value.is_integer();
  const LinearForm form = linear_form(store, value);
  return form.constant.is_integer() && form.terms[0].coefficient.is_integer();
}

int sign_at_large_lengths(Runtime& runtime, Value amount) {
  Store& store = runtime.store;
  if (amount.is_number()) return sign_of(store, amount);
  if (!is_affine_in_length(store, amount)) reject_counter(store, amount);

  const LinearForm form = linear_form(store, amount);
  const Rational slope = store.to_rational(form.terms[0].coefficient);
  const Integer past_root = floor_of(-store.to_rational(form.constant) / slope) + 1;
  if (past_root > gmp_word(kLargestLeast)) reject_length();
  if (past_root > gmp_word(runtime.length->least)) runtime.length->least = past_root.get_si();
  return sgn(slope);
}

Value lost_number(Runtime& runtime) {
  runtime.length->is_lost = true;
  return unknown(runtime.store, kLostNumber);
}

// A number of the same kind in place of each that depends on the length.
Value with_stand_ins(Store& store, Value value) {
  if (!depends_on_length(store, value)) return value;
  if (value.is(Type::linear))
    return is_whole_at_all_lengths(store, value) ? Value::small(1) : store.rational(Rational(1, 2));
  if (!value.is(Type::tuple)) return value;

  Values items = store.items(value);
  for (Value& item : items) item = with_stand_ins(store, item);
  return store.tuple(items);
}

// Whether a format suits a number depends only on its kind, so stand-ins show that no length fails here.
Value lost_text(Runtime& runtime, ValueSpan arguments, const std::function<void(Values&)>& write) {
  Values stand_ins;
  for (const Value argument : arguments) {
    stand_ins.push_back(with_stand_ins(runtime.store, argument));
    if (!runtime.settle(stand_ins.back(), Need::everything)) return runtime.wait();
  }

  try {
    write(stand_ins);
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::fault) reject_length();
    throw;
  }
  runtime.length->is_lost = true;
  if (!runtime.length->lost_text.is_bound())
    runtime.length->lost_text = runtime.store.unknown(fault("this text depends on the length"));
  return runtime.length->lost_text;
}

Value open_range(Runtime& runtime, ValueSpan arguments) {
  Store& store = runtime.store;
  const bool has_start = arguments[1].is_bound();
  const Value start = has_start ? arguments[0] : Value::small(0);
  const Value stop = arguments[has_start ? 1 : 0];
  const Value step = arguments[2].is_bound() ? arguments[2] : Value::small(1);

  const bool is_unit = step == Value::small(1) || step == Value::small(-1);
  if (!is_unit || !is_whole_at_all_lengths(store, start) || !is_whole_at_all_lengths(store, stop)) return {};

  // Whether it is empty is settled now, since a lattice's tracer may be the next to look.
  const Value range = make_range(store, start, stop, step);
  if (is_open_range(range)) size_of_open_range(runtime, range);
  return range;
}

// Whether `left ** right` is a real number at all lengths.
bool is_safe_power(Store& store, Value left, Value right) {
  return left.is_rational() ? sign_of(store, left) > 0 : right.is_small() && right.as_small() >= 0;
}

}  // namespace

Value open_length(Store& store) {
  return unknown(store, kLength);
}

bool is_affine_in_length(const Store& store, Value value) {
  if (!value.is(Type::linear) || first_counter(store, value) != kLength) return false;
  const LinearForm form = linear_form(store, value);
  return form.terms.size() == 1 && form.constant.is_rational();
}

bool depends_on_length(const Store& store, Value value) {
  const auto is_one = [&](Value each) {
    return has_term(store, each, kLength) || has_term(store, each, kLostNumber);
  };
  return value.is(Type::tuple) || value.is(Type::list) ? std::ranges::any_of(store.items(value), is_one)
                                                       : is_one(value);
}

void reject_length() {
  throw counter_is_read(kLength);
}

bool is_about_length(const WrongGuess& guess) {
  const bool names_counter = guess.type == Type::linear || guess.kind == WrongGuess::Kind::counter_divides;
  return names_counter && (guess.subject == kLength || guess.subject == kLostNumber);
}

int compare_lengths(Runtime& runtime, Value left, Value right) {
  Store& store = runtime.store;
  if (has_term(store, left, kLostNumber) || has_term(store, right, kLostNumber)) reject_length();
  if (left.is(Type::infinity) || right.is(Type::infinity))
    return compare_linear(store, runtime.guesses, left, right);

  // A counter that is compared with the length would reach new states for ever.
  const Value difference = calculate_linear(store, Operator::subtract, left, right);
  if (difference.is(Type::linear) && !is_affine_in_length(store, difference) &&
      depends_on_length(store, difference))
    reject_length();
  return sign_at_large_lengths(runtime, difference);
}

Value size_of_open_range(Runtime& runtime, Value range) {
  Store& store = runtime.store;
  const Values& parts = store.items(range);
  const bool rises = parts[2] == Value::small(1);
  const Value size = calculate_linear(store, Operator::subtract, parts[rises ? 1 : 0], parts[rises ? 0 : 1]);
  return sign_at_large_lengths(runtime, size) > 0 ? size : Value::small(0);
}

Value calculate_with_length(Runtime& runtime, Operator operation, Value left, Value right) {
  Store& store = runtime.store;
  if (!depends_on_length(store, left) && !depends_on_length(store, right)) return {};
  if (left.is(Type::string) && operation == Operator::modulo) {
    return lost_text(runtime, {&right, 1},
                     [&](Values& values) { format_percent(store, store.text(left), values[0]); });
  }
  if (!left.is_amount() || !right.is_amount()) return {};

  // Two lost numbers are not known to be equal, so they must never cancel.
  const bool is_lost = has_term(store, left, kLostNumber) || has_term(store, right, kLostNumber);
  if (operation == Operator::add || operation == Operator::subtract)
    return is_lost ? lost_number(runtime) : Value();
  if (operation == Operator::multiply)
    return is_lost || (!left.is_rational() && !right.is_rational()) ? lost_number(runtime) : Value();
  if (operation == Operator::power) return is_safe_power(store, left, right) ? lost_number(runtime) : Value();

  const bool rounds = operation == Operator::floor_divide || operation == Operator::modulo;
  if (!rounds && (operation != Operator::divide || (!is_lost && right.is_rational()))) return {};

  if (sign_at_large_lengths(runtime, right) == 0) reject_length();
  return lost_number(runtime);
}

Value call_with_length(Runtime& runtime, const Builtin& builtin, ValueSpan arguments) {
  Store& store = runtime.store;
  if (std::ranges::none_of(arguments, [&](Value each) { return depends_on_length(store, each); })) return {};

  const std::string_view name = builtin.name;
  if (name == "builtins.range" || name == "builtins.xrange") return open_range(runtime, arguments);
  if (name == "builtins.round" && arguments[0].is(Type::linear) && arguments[1].is_small())
    return lost_number(runtime);
  if (name == "builtins.str" || name == "builtins.repr" || name == "builtins.format" || name == "str._format")
    return lost_text(runtime, arguments, [&](Values& values) { builtin.run({runtime, store, values}); });
  return {};
}

uint64_t nominal_passes(const Store& store, Value count) {
  const LinearForm form = linear_form(store, count);
  const Integer slope = store.to_integer(form.terms[0].coefficient);
  const Integer offset = store.to_integer(form.constant);
  if (slope > gmp_word(kSteepestSlope) || abs(offset) > gmp_word(kLargestOffset)) reject_length();
  return slope.get_si() * kNominalLength + offset.get_si();
}

namespace {

class OpenRanges : public Undecided {
 public:
  // A loop that only counts its passes takes one as it is.
  bool settle(Runtime& /*runtime*/, Value /*range*/, Need /*need*/) const override { reject_length(); }
};

}  // namespace

const Undecided& open_range_kind() {
  static const OpenRanges kKind;
  return kKind;
}

}  // namespace statesum
