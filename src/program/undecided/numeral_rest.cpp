#include "program/undecided/numeral_rest.h"

#include <algorithm>

namespace statesum {
namespace {

// A draw's `step` holds what is drawn, and above that the base or the modulus.
constexpr int kStepBits = 3;

// The store remembers it, and it may have thousands of digits.
Integer unit_at(Store& store, int64_t base, int64_t place) {
  return store.to_integer(calculate(store, Operator::power, Value::small(base), Value::small(place)));
}

// The number is not negative. 0 has one digit.
int64_t digit_count(Store& store, const Integer& number, int64_t base) {
  const auto most = static_cast<int64_t>(mpz_sizeinbase(number.get_mpz_t(), static_cast<int>(base)));
  return most > 1 && number < unit_at(store, base, most - 1) ? most - 1 : most;
}

Integer least_of_length(Store& store, int64_t length, int64_t base) {
  return length == 1 ? Integer(0) : unit_at(store, base, length - 1);
}

// The ends of the quotients of the numbers from `low` to `high` that leave this remainder.
std::pair<Integer, Integer> quotients(const Integer& low, const Integer& high, const Integer& residue,
                                      const Integer& modulus) {
  std::pair<Integer, Integer> ends = {low - residue, high - residue};
  mpz_cdiv_q(ends.first.get_mpz_t(), ends.first.get_mpz_t(), modulus.get_mpz_t());
  mpz_fdiv_q(ends.second.get_mpz_t(), ends.second.get_mpz_t(), modulus.get_mpz_t());
  return ends;
}

}  // namespace

Value NumeralRest::make(Store& store, Value low, Value high, Site site) {
  const Value rest = store.allocate(Type::numeral, std::array{low, high, Value(), Value()}, Flavor::interval);
  store.edit(rest).tag = site;
  return rest;
}

NumeralRest::NumeralRest(Store& store, Value numeral)
    : store_(store),
      numeral_(numeral),
      rest_(store.items(numeral)[kRestPlace]),
      items_(store.edit(rest_).items) {}

void NumeralRest::give_up() const {
  throw WrongGuess{WrongGuess::Kind::value_is_read, store_.object(rest_).tag, Type::numeral};
}

Integer NumeralRest::low() const {
  return store_.to_integer(items_[kLow]);
}

Integer NumeralRest::high() const {
  return store_.to_integer(items_[kHigh]);
}

void NumeralRest::begin(Draw& draw, Step step, int64_t base) const {
  draw.reset_to_settle(Type::numeral, 0);
  draw.subject = numeral_;
  draw.step = Value::small(base << kStepBits | static_cast<int64_t>(step));
}

// Neighbors mostly have one count, and a long fraction is slow to bring to its lowest terms.
void NumeralRest::add_option(Draw& draw, const Integer& name, const Integer& count) {
  if (count <= 0) return;
  const bool is_like_last = draw.count > 0 && count == last_count_;
  draw.chances.push_back(is_like_last ? draw.chances.back()
                                      : store_.rational(ratio(count, high() - low() + 1)));
  last_count_ = count;
  draw.items.push_back(store_.integer(name));
  ++draw.count;
}

Value NumeralRest::offer_values(Draw& draw) {
  begin(draw, Step::value);
  for (Integer value = low(); value <= high(); ++value) add_option(draw, value, 1);
  return kDraws;
}

// An option is named by its least value.
Value NumeralRest::offer_sides(Draw& draw, const std::vector<Integer>& cuts) {
  begin(draw, Step::side);
  Integer start = low();
  for (const Integer& cut : cuts) {
    add_option(draw, start, cut - start);
    start = cut;
  }
  add_option(draw, start, high() + 1 - start);
  return kDraws;
}

Value NumeralRest::offer_residues(Draw& draw, int64_t modulus) {
  begin(draw, Step::residue, modulus);
  for (Integer residue = 0; residue < gmp_word(modulus); ++residue) {
    const auto [least, most] = quotients(low(), high(), residue, Integer(gmp_word(modulus)));
    add_option(draw, residue, most - least + 1);
  }
  return kDraws;
}

// It asks only whether the number has the greatest length, so that a draw never has more than two options.
Value NumeralRest::offer_length(Draw& draw, int64_t base) {
  begin(draw, Step::length, base);
  const Integer cut = std::max(low(), least_of_length(store_, digit_count(store_, high(), base), base));
  add_option(draw, 0, cut - low());
  add_option(draw, 1, high() + 1 - cut);
  return kDraws;
}

Value NumeralRest::digit(Runtime& runtime, int64_t place) {
  const int64_t places = items_[kPlaces].as_small();
  const Site site = store_.object(rest_).tag;
  if (place >= places) {
    const auto age = static_cast<size_t>(place - places);
    if (kFirstDigit + age < items_.size()) return items_[kFirstDigit + age];
    throw WrongGuess{WrongGuess::Kind::value_is_read, site, Type::numeral, place - places};
  }

  const auto rule = runtime.guesses.numerals.find(site);
  items_.resize(
      std::min(items_.size(), kFirstDigit + (rule == runtime.guesses.numerals.end() ? 0 : rule->second)));

  Draw& draw = runtime.pending.draw;
  const int64_t base = items_[kBase].as_small();
  begin(draw, Step::digit, base);
  if (!items_[kLow].is_bound()) {
    draw.count = base;
    draw.chances.assign(base, quotient_of(store_, kOne, items_[kBase]));
    for (int64_t digit = 0; digit < base; ++digit) draw.items.push_back(Value::small(digit));
    return kDraws;
  }

  const Integer unit = unit_at(store_, base, places - 1);
  for (Integer digit = low() / unit; digit * unit <= high(); ++digit)
    add_option(draw, digit,
               std::min<Integer>(high() + 1, (digit + 1) * unit) - std::max<Integer>(low(), digit * unit));
  return kDraws;
}

void NumeralRest::choose(const Draw& draw, uint64_t option, Settlement& result) {
  result.chance = draw.chances[option];
  const Integer name = store_.to_integer(draw.items[option]);
  const int64_t base = draw.step.as_small() >> kStepBits;

  switch (static_cast<Step>(draw.step.as_small() & ((1 << kStepBits) - 1))) {
    case Step::value: {
      narrow(name, name);
      const Values& number = store_.items(numeral_);
      result.from = {numeral_};
      result.to = {
          sum_of(store_, number[kOffsetPlace], product_of(store_, number[kScalePlace], draw.items[option]))};
      return;
    }
    case Step::side:
      return narrow(name, option + 1 < draw.count ? store_.to_integer(draw.items[option + 1]) - 1 : high());
    case Step::residue:
      return take_residue(name, Integer(gmp_word(base)));
    case Step::length:
      return take_length(base, name == 1);
    case Step::digit:
      return take_digit(name.get_si());
  }
}

void NumeralRest::narrow(const Integer& low, const Integer& high) {
  const bool holds_every_ending =
      is_spelt() && low == 0 &&
      high + 1 == unit_at(store_, items_[kBase].as_small(), items_[kPlaces].as_small());
  items_[kLow] = holds_every_ending ? Value() : store_.integer(low);
  items_[kHigh] = holds_every_ending ? Value() : store_.integer(high);
}

// Every number that shares the rest keeps its value.
void NumeralRest::take_residue(const Integer& residue, const Integer& modulus) {
  const auto [least, most] = quotients(low(), high(), residue, modulus);
  narrow(least, most);
  for (uint32_t index = store_.base_size(); index < store_.heap_size(); ++index) {
    Object& number = store_.heap_object(index);
    if (number.type != Type::numeral || number.flavor != Flavor::plain || number.items[kRestPlace] != rest_)
      continue;
    const Integer scale = store_.to_integer(number.items[kScalePlace]);
    number.items[kOffsetPlace] =
        store_.integer(store_.to_integer(number.items[kOffsetPlace]) + scale * residue);
    number.items[kScalePlace] = store_.integer(scale * modulus);
  }
}

void NumeralRest::take_length(int64_t base, bool is_longest) {
  const int64_t length = digit_count(store_, high(), base);
  const Integer cut = std::max(low(), least_of_length(store_, length, base));
  if (!is_longest) return narrow(low(), cut - 1);

  items_[kBase] = Value::small(base);
  items_[kPlaces] = store_.edit(numeral_).items[kDigitCountPlace] = Value::small(length);
  narrow(cut, high());
}

void NumeralRest::take_digit(int64_t digit) {
  const int64_t places = items_[kPlaces].as_small() - 1;
  items_[kPlaces] = Value::small(places);
  items_.insert(items_.begin() + kFirstDigit, Value::small(digit));
  if (!items_[kLow].is_bound()) return;

  const Integer unit = unit_at(store_, items_[kBase].as_small(), places);
  const Integer start = unit * gmp_word(digit);
  narrow(std::max<Integer>(low() - start, 0), std::min<Integer>(high() - start, unit - 1));
}

}  // namespace statesum
