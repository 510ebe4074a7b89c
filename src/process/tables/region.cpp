#include "process/tables/region.h"

#include <algorithm>

#include "program/undecided/bit_sets.h"

namespace statesum::tables {
namespace {

constexpr int64_t kLargestConstant = int64_t{1} << 56;

// So few low bits are cheap to tell apart, whatever has been added to them.
constexpr int64_t kLowBits = 7;

Form negated_less_one(Form form) {
  return {-form.x, -form.y, -form.constant - 1};
}

bool is_power_of_two(int64_t number) {
  return number > 0 && std::has_single_bit(static_cast<uint64_t>(number));
}

// A positive multiple with whole coefficients.
Value cleared(Store& store, Value value) {
  const Values& items = store.items(value);
  if (std::ranges::all_of(items, &Value::is_small)) return value;

  Integer multiple = 1;
  for (const Value item : items) {
    if (!item.is_rational()) reject_coordinate();
    multiple = lcm(multiple, store.to_rational(item).get_den());
  }
  return calculate_linear(store, Operator::multiply, value, store.integer(multiple));
}

}  // namespace

Value value_of(Store& store, Unknown unknown) {
  return slot_value(store, static_cast<uint32_t>(unknown), kCoordinate);
}

Value at_point(Store& store, Value value, int64_t point) {
  if (!has_coordinate(store, value)) return value;
  LinearForm form = linear_form(store, value);
  form.constant =
      sum_of(store, form.constant, product_of(store, form.terms.back().coefficient, Value::small(point)));
  form.terms.pop_back();
  return form_value(store, form);
}

void Region::begin(Part part, int64_t point) {
  part_ = part;
  point_ = point;
  uncut_points_ = part.points;
  is_consulted_ = false;
  rest_.clear();
  shifted_.clear();
  offer_.reset();
  forget_options(part.points);
}

void Region::note_cut_points() {
  const Extent before = std::exchange(uncut_points_, part_.points);
  for (const Extent side :
       {Extent{before.low, part_.points.low - 1}, Extent{part_.points.high + 1, before.high}}) {
    if (!side.is_empty()) rest_.push_back({side, part_.guard});
  }
}

std::vector<Region::Part> Region::take_rest() {
  note_cut_points();
  return std::exchange(rest_, {});
}

void Region::begin_options(Affine low, Affine top) {
  has_options_ = true;
  first_y_ = low;
  last_y_ = top;
  keep(top - low);
}

void Region::forget_options(Extent points) {
  has_options_ = false;
  first_y_ = last_y_ = {};
  part_.points = points;
}

Form Region::form_of(Value value) const {
  const auto small = [](Value number, int64_t largest) {
    if (!number.is_word() || std::abs(number.as_word()) > largest) reject_coordinate();
    return number.as_word();
  };
  if (!value.is(Type::linear)) return {.constant = small(value, kLargestConstant)};

  const Values& items = store_.items(value);
  Form form = {.constant = small(items[0], kLargestConstant)};
  for (size_t term = 1; term < items.size(); term += 3) {
    const auto unknown = static_cast<Unknown>(items[term].as_small());
    if (unknown < Unknown::x || unknown > Unknown::zero) reject_coordinate();
    if (unknown != Unknown::zero)
      (unknown == Unknown::x ? form.x : form.y) = small(items[term + 2], table::kSteepest);
  }
  return form;
}

// A bound on y must be affine in x. The run's own y is the least, so a lower bound only says something of x.
void Region::keep(Form not_negative) {
  if (not_negative.y == 0) return keep(Affine{not_negative.x, not_negative.constant});

  const int64_t size = std::abs(not_negative.y);
  if (not_negative.x % size != 0) reject_coordinate();
  const Affine rest = {not_negative.x / size, table::floor_quotient(not_negative.constant, size)};
  if (not_negative.y > 0) return keep(first_y_ + rest);
  if (rest(point_) >= last_y_(point_)) return keep(rest - last_y_);

  if (std::abs(rest.offset) > table::kFar || std::abs(rest.slope) > 16) reject_coordinate();
  keep(std::exchange(last_y_, rest) - rest);
  keep(last_y_ - first_y_);
}

bool Region::is_not_negative(Form form) {
  is_consulted_ = true;
  const bool is_so = value_at_point(form) >= 0;
  keep(is_so ? form : negated_less_one(form));
  return is_so;
}

bool Region::holds(Comparison comparison, Value form) {
  const Form difference = form_of(cleared(store_, form));
  const auto is_positive = [&] {
    return !is_not_negative({-difference.x, -difference.y, -difference.constant});
  };
  switch (comparison) {
    case Comparison::less:
    case Comparison::greater_equal:
      return is_not_negative(difference) == (comparison == Comparison::greater_equal);
    case Comparison::greater:
    case Comparison::less_equal:
      return is_positive() == (comparison == Comparison::greater);
    default:
      return (is_not_negative(difference) && !is_positive()) == (comparison == Comparison::equal);
  }
}

Value Region::plus(Value value, int64_t number) const {
  return calculate_linear(store_, Operator::add, value, store_.integer(number));
}

Value Region::calculate(Operator operation, Value left, Value right) {
  const bool is_on_bits = operation >= Operator::bit_and && operation <= Operator::bit_xor;
  if (is_on_bits && !left.is(Type::linear)) std::swap(left, right);
  if (!left.is(Type::linear) || !right.is_small() || std::abs(right.as_small()) > table::kFar)
    reject_coordinate();

  const int64_t number = right.as_small();
  if (is_on_bits) return mask(operation, left, number);
  if ((operation == Operator::modulo || operation == Operator::floor_divide) && number > 0)
    return divide(left, number, operation == Operator::modulo);
  if (number < 0 || number > kMostBits) reject_coordinate();

  // Either raises for a fraction.
  form_of(left);
  if (operation == Operator::shift_left)
    return calculate_linear(store_, Operator::multiply, left, Value::small(int64_t{1} << number));
  if (operation != Operator::shift_right) reject_coordinate();

  // The result means something only to this run, so the run may not be saved for another.
  is_consulted_ = true;
  shifted_.emplace_back(left, number);
  return value_of(store_, Unknown{static_cast<uint32_t>(Unknown::first_shifted) +
                                  static_cast<uint32_t>(shifted_.size() - 1)});
}

// Between two multiples of the divisor, the quotient stands and the remainder moves along.
Value Region::divide(Value dividend, int64_t divisor, bool wants_remainder) {
  if (wants_remainder && divisor <= kLowBits + 1 && is_power_of_two(divisor))
    return mask(Operator::bit_and, dividend, divisor - 1);

  const Form form = form_of(dividend);
  if (form.x % divisor == 0 && form.y % divisor == 0) {
    const int64_t remainder = form.constant - table::floor_quotient(form.constant, divisor) * divisor;
    return wants_remainder ? Value::small(remainder)
                           : calculate_linear(store_, Operator::divide, plus(dividend, -remainder),
                                              Value::small(divisor));
  }

  const int64_t quotient = table::floor_quotient(value_at_point(form), divisor);
  is_consulted_ = true;
  const Form remainder = {form.x, form.y, form.constant - quotient * divisor};
  keep(remainder);
  keep(negated_less_one({form.x, form.y, remainder.constant - divisor}));
  return wants_remainder ? plus(dividend, -quotient * divisor) : store_.integer(quotient);
}

// Each operator adds a number that depends only on the bits which the mask has, or lacks if it is negative.
Value Region::mask(Operator operation, Value value, int64_t bits) {
  const LinearForm terms = linear_form(store_, value);
  if (const uint32_t slot = terms.terms[0].slot; Unknown{slot} >= Unknown::first_shifted) {
    const auto [operand, shift] = shifted_[slot - static_cast<uint32_t>(Unknown::first_shifted)];
    if (operation != Operator::bit_and || value != value_of(store_, Unknown{slot}) || bits < 0)
      reject_coordinate();
    return Value::small(bits_of(form_of(operand), bits << shift) >> shift);
  }

  const Form form = form_of(value);
  if (operation == Operator::bit_and && bits < 0) return plus(value, -bits_of(form, ~bits));
  if (bits < 0) reject_coordinate();
  if (operation == Operator::bit_and && bits > kLowBits && is_power_of_two(bits + 1))
    return divide(value, bits + 1, true);

  const int64_t common = bits_of(form, bits);
  if (operation == Operator::bit_and) return Value::small(common);
  return plus(value, bits - (operation == Operator::bit_xor ? 2 : 1) * common);
}

// Whether the form is x with some of the bits that the guard fixes changed, and so no carry.
bool Region::changes_only_known_bits(Form form) const {
  return form.x == 1 && form.y == 0 && ((part_.guard.bits + form.constant) & ~part_.guard.mask) == 0;
}

int64_t Region::bits_of(Form form, int64_t wanted) {
  if (form.y != 0 || wanted >> kMostBits != 0 ||
      (wanted > kLowBits && form.x != 0 && !changes_only_known_bits(form)))
    reject_coordinate();
  const bool may_carry = form.x != 0 && !changes_only_known_bits(form);
  if (form.x != 0)
    decide_bits(may_carry ? (int64_t{1} << std::bit_width(static_cast<uint64_t>(wanted))) - 1 : wanted);
  return (form.x * part_.guard.bits + form.constant) & wanted;
}

void Region::decide_bits(int64_t wanted) {
  is_consulted_ = true;
  Guard& guard = part_.guard;
  for (int64_t open = wanted & ~guard.mask; open != 0; open &= open - 1) {
    if (has_options_) reject_coordinate();
    note_cut_points();
    const int64_t bit = open & -open;
    guard.mask |= bit;
    rest_.push_back({part_.points, {guard.mask, guard.bits | (~point_ & bit), guard.ones}});
    guard.bits |= point_ & bit;
  }
}

int64_t Region::count_ones(Value form) {
  const Form set = form_of(form);
  if (!changes_only_known_bits(set) || !is_not_negative({.x = 1}) ||
      is_not_negative({.x = 1, .constant = -(int64_t{1} << kMostBits)}))
    reject_coordinate();

  Guard& guard = part_.guard;
  if (guard.ones == Guard::kAnyOnes) {
    if (has_options_) reject_coordinate();
    note_cut_points();
    guard.ones = std::popcount(static_cast<uint64_t>(point_));
    for (int ones = 0; ones <= kMostBits; ++ones) {
      if (ones != guard.ones) rest_.push_back({part_.points, {guard.mask, guard.bits, ones}});
    }
  }
  return guard.ones + std::popcount(static_cast<uint64_t>(guard.bits + set.constant)) -
         std::popcount(static_cast<uint64_t>(guard.bits));
}

// Only a value that equals no other can be a member, so that a set is known by its bits.
std::optional<int> Region::find_bit(Value member) {
  const bool is_plain = member.is_small() || member.is(Type::string) ||
                        (member.is(Type::tuple) && member.is_constant() &&
                         std::ranges::all_of(store_.items(member), &Value::is_small));
  const auto bit = static_cast<int>(std::ranges::find(members_, member) - members_.begin());
  if (!is_plain || bit == kMostBits) return std::nullopt;
  if (bit == std::ssize(members_)) members_.push_back(member);
  return bit;
}

int Region::bit_of_member(Value member) {
  const std::optional<int> bit = find_bit(member);
  if (!bit) reject_coordinate();
  return *bit;
}

// The run only stops at a second wide draw, so that need not be set up.
Value Region::offer(Value first, Value last) {
  const Form low = form_of(first);
  const Form high = form_of(last);
  runtime_.pending.draw.reset(Draw::Kind::integers, 0);
  const Form top = {high.x - low.x, 0, high.constant - low.constant};
  if (!has_options_ &&
      (std::abs(top.x) > 16 || std::abs(top.constant) > table::kFar || !is_not_negative(top)))
    reject_coordinate();
  offer_ = {first, {top.x, top.constant}};
  return kDraws;
}

}  // namespace statesum::tables
