#include "program/undecided/numerals.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "program/containers/indexing.h"
#include "program/containers/sequences.h"
#include "program/undecided/numeral_rest.h"

namespace statesum {
namespace {

constexpr int64_t kLargestDivisor = 4096;

enum TextPlace : size_t { kPrefixPlace = 1, kTopPlace, kBottomPlace };

// Fewer values are as cheap to draw at once.
int64_t fewest_values(const Runtime& runtime) {
  return runtime.shortcuts.has(Shortcut::patience) ? 1000 : 12;
}

Value make_number(Store& store, Value rest, Value scale, Value offset) {
  return store.allocate(Type::numeral, std::array{rest, scale, offset, Value()});
}

// For arithmetic.
NumeralRest unspelt_rest(Store& store, Value number) {
  NumeralRest rest(store, number);
  if (rest.is_spelt()) rest.give_up();
  return rest;
}

Value divide(Runtime& runtime, Value number, int64_t divisor, bool wants_remainder) {
  Store& store = runtime.store;
  NumeralRest rest = unspelt_rest(store, number);
  const Values parts = store.items(number);
  const Value modulus = Value::small(divisor);
  const int64_t shortfall =
      divisor / std::gcd(divisor, calculate(store, Operator::modulo, parts[kScalePlace], modulus).as_small());
  if (shortfall > 1) return rest.offer_residues(runtime.pending.draw, shortfall);

  if (wants_remainder) return calculate(store, Operator::modulo, parts[kOffsetPlace], modulus);
  return make_number(store, parts[kRestPlace], quotient_of(store, parts[kScalePlace], modulus),
                     calculate(store, Operator::floor_divide, parts[kOffsetPlace], modulus));
}

// The scale is positive, so the order changes at most twice, on either side of one point.
Value compare_numeral(Runtime& runtime, Comparison comparison, Value number, Value other) {
  Store& store = runtime.store;
  NumeralRest rest = unspelt_rest(store, number);
  const Values& parts = store.items(number);
  const Rational point = (store.to_rational(other) - store.to_rational(parts[kOffsetPlace])) /
                         store.to_rational(parts[kScalePlace]);
  const auto truth_at = [&](const Integer& value) { return holds(comparison, cmp(Rational(value), point)); };

  std::vector<Integer> cuts;
  for (const Integer& cut : {ceil_of(point), Integer(floor_of(point) + 1)}) {
    if (cut > rest.low() && cut <= rest.high() &&
        truth_at(cut) != truth_at(cuts.empty() ? rest.low() : cuts.back()))
      cuts.push_back(cut);
  }
  return cuts.empty() ? Value::boolean(truth_at(rest.low())) : rest.offer_sides(runtime.pending.draw, cuts);
}

Value spell(Runtime& runtime, Value number, int64_t base, std::string_view prefix) {
  Store& store = runtime.store;
  NumeralRest rest(store, number);
  const Values parts = store.items(number);
  if (parts[kScalePlace] != kOne || parts[kOffsetPlace] != kZero) return {};
  if (!rest.is_spelt()) return rest.low() < 0 ? Value() : rest.offer_length(runtime.pending.draw, base);

  if (!rest.is_spelt_in(base) || !parts[kDigitCountPlace].is_bound()) rest.give_up();
  return store.allocate(Type::numeral,
                        std::array{parts[kRestPlace], store.string(prefix), parts[kDigitCountPlace], kZero},
                        Flavor::text);
}

class Text {
 public:
  Text(Runtime& runtime, Value text) : runtime_(runtime), store_(runtime.store), text_(text) {}

  int64_t size() const { return std::ssize(prefix()) + number(kTopPlace) - number(kBottomPlace); }

  // The index lies within. Gives a character or kDraws.
  Value at(int64_t index) const {
    if (index < std::ssize(prefix())) return store_.string(prefix().substr(index, 1));
    const Value digit =
        NumeralRest(store_, text_).digit(runtime_, number(kTopPlace) - 1 - (index - std::ssize(prefix())));
    return is_signal(digit) ? digit
                            : store_.string(std::string(1, static_cast<char>('0' + digit.as_small())));
  }

  Value part(int64_t start, int64_t count) const {
    const int64_t fixed = std::ssize(prefix());
    const int64_t top = number(kTopPlace) - std::max<int64_t>(start - fixed, 0);
    const int64_t bottom = number(kTopPlace) - std::max<int64_t>(start + count - fixed, 0);
    const Value kept = store_.string(std::string(prefix().substr(std::min(start, fixed), count)));
    return store_.allocate(
        Type::numeral,
        std::array{store_.items(text_)[kRestPlace], kept, Value::small(top), Value::small(bottom)},
        Flavor::text);
  }

 private:
  std::string_view prefix() const { return store_.text(store_.items(text_)[kPrefixPlace]); }
  int64_t number(TextPlace place) const { return store_.items(text_)[place].as_small(); }

  Runtime& runtime_;
  Store& store_;
  Value text_;
};

Value call_on_number(Runtime& runtime, std::string_view name, ValueSpan arguments) {
  const bool is_alone = arguments.size() == 1 || !arguments[1].is_bound();
  if ((name == "builtins.str" || name == "builtins.repr" || name == "builtins.format") && is_alone)
    return spell(runtime, arguments[0], 10, "");
  if (name == "builtins.bin") return spell(runtime, arguments[0], 2, "0b");
  if (name == "builtins.int" && is_alone) return arguments[0];
  if (name == "int.bit_count") return runtime.defer("digits._bit_count", arguments);
  if (name == "builtins.divmod") return runtime.defer("digits._divmod", arguments);
  return {};
}

Value call_on_text(Runtime& runtime, std::string_view name, ValueSpan arguments) {
  Store& store = runtime.store;
  if (name == "builtins.len") return Value::small(Text(runtime, arguments[0]).size());
  if (name == "builtins.str") return arguments[0];
  if (name == "builtins.iter") return runtime.defer("digits._characters", arguments);
  if (name == "builtins.list") return runtime.defer("digits._list", arguments);
  if (name == "builtins._extreme") return runtime.defer("builtins._extreme_by", arguments);
  if (name == "builtins.set") return runtime.defer("digits._set", arguments);

  const bool counts_character = name == "str.count" && !arguments[2].is_bound() && !arguments[3].is_bound() &&
                                arguments[1].is(Type::string) && store.characters(arguments[1]) == 1;
  return counts_character ? runtime.defer("digits._count", arguments.first(2)) : Value();
}

class Numerals : public Undecided {
 public:
  bool settle(Runtime& runtime, Value numeral, Need /*need*/) const override {
    NumeralRest rest = unspelt_rest(runtime.store, numeral);
    if (rest.high() - rest.low() + 1 >= gmp_word(fewest_values(runtime))) rest.give_up();
    return runtime.wait_for(rest.offer_values(runtime.pending.draw));
  }

  Value binary(Runtime& runtime, Operator operation, Value left, Value right) const override {
    if (!left.is(Type::numeral) || !right.is_small() || right.as_small() < 1) return {};

    const int64_t number = right.as_small();
    const bool is_mask =
        operation == Operator::bit_and && std::has_single_bit(static_cast<uint64_t>(number) + 1);
    const int64_t divisor = operation == Operator::modulo || operation == Operator::floor_divide ? number
                            : operation == Operator::shift_right && number < 62 ? int64_t{1} << number
                            : is_mask                                           ? number + 1
                                                                                : 0;
    if (divisor < 2 || divisor > kLargestDivisor) return {};
    return divide(runtime, left, divisor, is_mask || operation == Operator::modulo);
  }

  Value early_comparison(Runtime& runtime, Comparison comparison, Value left, Value right) const override {
    if (!left.is(Type::numeral))
      return right.is(Type::numeral) ? early_comparison(runtime, mirrored(comparison), right, left) : Value();
    if (comparison == Comparison::is)
      return right.is(Type::none) || right.is(Type::marker) ? Value::boolean(false) : Value();
    return right.is_rational() ? compare_numeral(runtime, comparison, left, right) : Value();
  }

  Value magnitude(Runtime& runtime, Value numeral) const override {
    return is_numeral_text(runtime.store, numeral) ? Value::small(Text(runtime, numeral).size()) : numeral;
  }

  Value item(Runtime& runtime, Value container, Value index) const override {
    Store& store = runtime.store;
    if (!is_numeral_text(store, container)) return {};
    if (!runtime.settle(index, Need::everything)) return runtime.wait();

    const Text text(runtime, container);
    const int64_t size = text.size();
    if (index.is_small() && -size <= index.as_small() && index.as_small() < size)
      return text.at((index.as_small() + size) % size);
    if (!index.is(Type::slice)) return {};

    const Values& ends = store.items(index);
    const SliceRange range = resolve_slice(store, size, ends[0], ends[1], ends[2]);
    return range.step == 1 ? text.part(range.start, range.count) : Value();
  }

  Value comparison(Runtime& runtime, Comparison comparison, Value item, Value container) const override {
    const bool asks_text = comparison >= Comparison::in && is_numeral_text(runtime.store, container);
    if (!asks_text || !item.is(Type::string)) return {};
    return runtime.defer("digits._holds",
                         std::array{container, item, Value::boolean(comparison == Comparison::in)});
  }

  Value call(Runtime& runtime, const Builtin& builtin, std::span<Value> arguments, size_t position,
             Need /*need*/) const override {
    if (position > 0 || !arguments[0].is(Type::numeral)) return {};
    if (builtin.name == "builtins._type") return runtime.store.string(type_name(runtime.store, arguments[0]));
    return (is_numeral_text(runtime.store, arguments[0]) ? call_on_text : call_on_number)(
        runtime, builtin.name, arguments);
  }

  bool has_methods() const override { return true; }

  void choose(Store& store, const Draw& draw, uint64_t option, Settlement& result) const override {
    NumeralRest(store, draw.subject).choose(draw, option, result);
  }

  // With a number, a digit was read again after that many later ones.
  void withdraw(const WrongGuess& guess, const Revision& revision) const override {
    size_t& window = revision.guesses.numerals[guess.subject];
    const size_t wanted = guess.number ? std::max<size_t>(window + 1, *guess.number) : NumeralRest::kIsPlain;
    window = wanted > NumeralRest::kWidestWindow ? NumeralRest::kIsPlain : wanted;
  }

  Description describe(const Store& /*store*/, Value /*numeral*/) const override {
    return {"the digits that are left to draw", ""};
  }
};

// Takes the first character off a text that nothing else holds.
Value take_character(const Call& call) {
  const Text text(call.runtime, call[0]);
  const Value character = text.at(0);
  if (!is_signal(character)) call.store.edit(call[0]).items = call.store.items(text.part(1, text.size() - 1));
  return character;
}

}  // namespace

// An interval serves a draw that is only compared, so it has the first turn where it can.
bool suits_numeral(const Runtime& runtime, Value count) {
  const Guesses& guesses = runtime.guesses;
  if (count.is_small() && count.as_small() < fewest_values(runtime)) return false;

  const auto rule = guesses.numerals.find(runtime.site);
  const bool is_huge = !count.is_small() || static_cast<uint64_t>(count.as_small()) >= kMostOptions;
  return runtime.shortcuts.has(Shortcut::digits) && guesses.boldness != Boldness::never &&
         (rule == guesses.numerals.end() || rule->second != NumeralRest::kIsPlain) &&
         (is_huge || guesses.cuts_of(runtime.site).needs_values);
}

Value draw_numeral(Runtime& runtime, Value first, Value count) {
  runtime.seen.has_drawn = true;
  if (!runtime.guesses.can_be_withdrawn()) return kDraws;

  Store& store = runtime.store;
  if (runtime.mode.measure != Measure::chance) runtime.weight = product_of(store, runtime.weight, count);
  const Value last = sum_of(store, first, difference_of(store, count, kOne));
  return make_number(store, NumeralRest::make(store, store.key(first), last, runtime.site), kOne, kZero);
}

Builtins numeral_builtins() {
  return {{"digits._take", "text:nothing", take_character}};
}

const Undecided& numeral_kind() {
  static const Numerals kKind;
  return kKind;
}

}  // namespace statesum
