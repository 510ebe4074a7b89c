#include "program/undecided/uniform.h"

#include <algorithm>

#include "numbers/decimal.h"
#include "program/operations/runtime.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

// An ordinary number has no pool, and a scale of 0.
struct Affine {
  Value pool;
  Value scale;
  Value offset;
};

Affine affine_of(Store& store, Value value) {
  if (!value.is(Type::uniform)) return {Value(), kZero, expect_number(store, value, "the other operand")};
  const Values& items = store.items(value);
  return {items[0], items[1], items[2]};
}

Value value_of(Store& store, const Affine& affine) {
  if (affine.scale == kZero || affine.offset.is(Type::infinity)) return affine.offset;
  return store.allocate(Type::uniform, std::array{affine.pool, affine.scale, affine.offset});
}

Failure misuse(std::string_view what) {
  return unsupported(what).help(
      "the result of random() or uniform() may be scaled, shifted, cut by int, floor, ceil or round, and "
      "compared "
      "with ordinary numbers; for anything else, draw from a finite set with randint");
}

// Offers the pieces into which `cuts`, which ascend, divide the pool's interval.
void offer_pieces(Store& store, Value pool, ValueSpan cuts, Draw& draw) {
  const Values& ends = store.items(pool);
  draw.reset_to_settle(Type::uniform, cuts.size() + 1);
  draw.subject = pool;
  draw.items.push_back(ends[0]);
  draw.items.insert(draw.items.end(), cuts.begin(), cuts.end());
  draw.items.push_back(ends[1]);

  const Value width = difference_of(store, ends[1], ends[0]);
  for (size_t i = 0; i < draw.count; ++i) {
    draw.chances.push_back(quotient_of(store, difference_of(store, draw.items[i + 1], draw.items[i]), width));
  }
}

// The u at which the value equals `target`.
Value solve_for(Store& store, const Affine& affine, Value target) {
  return quotient_of(store, difference_of(store, target, affine.offset), affine.scale);
}

// A real end is recognized by its bounds, so that the comparison that made it can be run again.
int compare_with_end(Store& store, Value point, Value end) {
  return point == end ? 0 : compare_numbers(store, point, end);
}

std::optional<Value> floor_uniform(Store& store, const Affine& affine, Draw& draw) {
  const Values& ends = store.items(affine.pool);
  const auto value_at = [&](Value u) {
    return sum_of(store, product_of(store, affine.scale, u), affine.offset);
  };
  const bool rising = sign_of(store, affine.scale) > 0;
  const Value lowest = cut_to_integer(store, value_at(ends[rising ? 0 : 1]), ToInteger::floor);
  const Value beyond = cut_to_integer(store, value_at(ends[rising ? 1 : 0]), ToInteger::ceil);
  const int64_t pieces = expect_word(store, difference_of(store, beyond, lowest), "the width");
  if (pieces == 1) return lowest;

  store.expect_items(static_cast<double>(pieces));
  Values cuts;
  for (int64_t i = 1; i < pieces; ++i)
    cuts.push_back(solve_for(store, affine, sum_of(store, lowest, Value::small(i))));
  if (!rising) std::ranges::reverse(cuts);
  offer_pieces(store, affine.pool, cuts, draw);
  return std::nullopt;
}

Value calculate_uniform(Store& store, Operator operation, Value left, Value right) {
  const Affine a = affine_of(store, left);
  const Affine b = affine_of(store, right);
  const auto apply = [&](Value x, Value y) { return calculate(store, operation, x, y); };
  const bool both = a.pool.is_bound() && b.pool.is_bound();

  if (operation == Operator::add || operation == Operator::subtract) {
    if (both && a.pool != b.pool) throw misuse("combining or comparing two results of random() or uniform()");
    return value_of(
        store, {a.pool.is_bound() ? a.pool : b.pool, apply(a.scale, b.scale), apply(a.offset, b.offset)});
  }
  if (operation == Operator::multiply && !a.pool.is_bound())
    return calculate_uniform(store, operation, right, left);
  if ((operation == Operator::multiply || operation == Operator::divide) && right.is_finite()) {
    return value_of(store, {a.pool, apply(a.scale, right), apply(a.offset, right)});
  }
  throw misuse(fmt::format("this use of `{}` on the result of random() or uniform()", symbol(operation)));
}

// Nothing, with `draw` filled in, while the interval is too wide to tell.
std::optional<int> compare_uniform(Store& store, Value left, Value right, Draw& draw) {
  const Value difference = calculate_uniform(store, Operator::subtract, left, right);
  if (!difference.is(Type::uniform)) return sign_of(store, difference);

  const Affine affine = affine_of(store, difference);
  const Value root = solve_for(store, affine, kZero);
  const Values& ends = store.items(affine.pool);
  if (compare_with_end(store, root, ends[0]) <= 0) return sign_of(store, affine.scale);
  if (compare_with_end(store, root, ends[1]) >= 0) return -sign_of(store, affine.scale);

  offer_pieces(store, affine.pool, std::array{root}, draw);
  return std::nullopt;
}

bool are_uniform_or_numbers(Value left, Value right) {
  return (left.is(Type::uniform) || left.is_number()) && (right.is(Type::uniform) || right.is_number());
}

}  // namespace

Value make_uniform(Store& store, Value from, Value to) {
  return value_of(
      store, {store.allocate(Type::pool, std::array{kZero, kOne}), difference_of(store, to, from), from});
}

// It comes as a real, so that it is written in decimals: as many as Python shows of a float.
Value point_of_uniform(Store& store, ValueSpan ends, Value scale, Value offset, uint64_t place) {
  constexpr int kDigits = 17;
  const auto number = [&](Value value) { return store.to_quantity(value).bounds(); };
  const Interval share(ratio(Integer(gmp_word(2 * place + 1)), Integer(gmp_word(2 * kPointsOfUniform))));
  const Interval point = number(ends[0]) + share * (number(ends[1]) - number(ends[0]));
  const std::string digits = to_decimal(number(scale) * point + number(offset), kDigits, Rounding::nearest);
  return store.real(Interval(parse_rational(digits).value()));
}

std::optional<Value> cut_uniform(Store& store, Value uniform, ToInteger cut, Draw& draw) {
  Affine affine = affine_of(store, uniform);
  if (cut == ToInteger::nearest) affine.offset = sum_of(store, affine.offset, store.rational(Rational(1, 2)));

  const std::optional<Value> floor = floor_uniform(store, affine, draw);
  if (!floor) return std::nullopt;
  const bool upwards =
      cut == ToInteger::ceil || (cut == ToInteger::toward_zero && sign_of(store, *floor) < 0);
  return upwards ? sum_of(store, *floor, kOne) : *floor;
}

namespace {

class Uniforms : public Undecided {
 public:
  // It has no exact value, so whatever has no rule for it refuses it.
  bool settle(Runtime& /*runtime*/, Value /*uniform*/, Need /*need*/) const override { return true; }

  Value binary(Runtime& runtime, Operator operation, Value left, Value right) const override {
    return are_uniform_or_numbers(left, right) ? calculate_uniform(runtime.store, operation, left, right)
                                               : Value();
  }

  Value order(Runtime& runtime, Value left, Value right) const override {
    if (!are_uniform_or_numbers(left, right)) return {};
    const std::optional<int> sign = compare_uniform(runtime.store, left, right, runtime.pending.draw);
    return sign ? Value::small(*sign) : kDraws;
  }

  // Between which two neighbors in `items` the u of the pool `subject` lies.
  void choose(Store& store, const Draw& draw, uint64_t option, Settlement& result) const override {
    store.edit(draw.subject).items = {draw.items[option], draw.items[option + 1]};
    result.chance = draw.chances[option];
  }

  Value example(Store& store, Value uniform, Luck& luck) const override {
    const Affine affine = affine_of(store, uniform);
    return point_of_uniform(store, store.items(affine.pool), affine.scale, affine.offset,
                            luck.place_of(affine.pool, affine.pool, kPointsOfUniform));
  }
};

}  // namespace

const Undecided& uniform_kind() {
  static const Uniforms kKind;
  return kKind;
}

}  // namespace statesum
