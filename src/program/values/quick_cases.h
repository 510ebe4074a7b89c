#pragma once

// Operations on small integers and plain sequences, which can neither fail nor draw.

#include "program/values/numeric.h"
#include "program/values/store.h"

namespace statesum {

// Gives an unbound value if the result is not a small integer, or the operation needs care.
inline Value calculate_small(Operator operation, int64_t a, int64_t b) {
  int64_t result = 0;
  switch (operation) {
    case Operator::add:
      result = a + b;
      break;
    case Operator::subtract:
      result = a - b;
      break;
    case Operator::multiply:
      if (__builtin_mul_overflow(a, b, &result)) return {};
      break;
    case Operator::floor_divide:
      if (b <= 0) return {};
      result = a / b - (a % b < 0 ? 1 : 0);
      break;
    case Operator::modulo:
      if (b <= 0) return {};
      result = a % b + (a % b < 0 ? b : 0);
      break;
    default:
      return {};
  }
  return Value::fits(result) ? Value::small(result) : Value();
}

inline Value combine_bits(Operator operation, int64_t a, int64_t b) {
  switch (operation) {
    case Operator::bit_and:
      return Value::small(a & b);
    case Operator::bit_or:
      return Value::small(a | b);
    case Operator::bit_xor:
      return Value::small(a ^ b);
    case Operator::shift_right:
      return b >= 0 && b < 63 ? Value::small(a >> b) : Value();
    case Operator::shift_left:
      return b >= 0 && b < 62 ? calculate_small(Operator::multiply, a, int64_t{1} << b) : Value();
    default:
      return {};
  }
}

// The items of a tuple, or of a list whose order is known.
inline const Values* plain_items(const Store& store, Value value) {
  if (!value.is(Type::tuple) && !value.is(Type::list)) return nullptr;
  const Object& object = store.object(value);
  return object.scrambled ? nullptr : &object.items;
}

// Nothing unless there are items, and the index is a small integer among them.
inline std::optional<size_t> plain_place(const Values* items, Value index) {
  if (items == nullptr || !index.is_small()) return std::nullopt;
  const size_t place = index.as_small() + (index.as_small() < 0 ? items->size() : 0);
  return place < items->size() ? std::optional(place) : std::nullopt;
}

// Takes the next item of a range of small integers, and gives whether there was one. Nothing for any other
// source.
inline std::optional<bool> step_plain_range(const Store& store, Value source, Value& position, Value& item) {
  if (!source.is(Type::range) || !position.is_small()) return std::nullopt;
  const Value stop = store.items(source)[1];
  const Value step = store.items(source)[2];
  if (!stop.is_small() || !step.is_small() || !Value::fits(position.as_small() + step.as_small()))
    return std::nullopt;

  if (step.as_small() > 0 ? position.as_small() >= stop.as_small() : position.as_small() <= stop.as_small())
    return false;
  item = std::exchange(position, Value::small(position.as_small() + step.as_small()));
  return true;
}

inline Value calculate_quickly(Operator operation, Value a, Value b) {
  // Two booleans might be numpy's, which do not add up as numbers.
  if (a.is_small() ? !b.is_word() : !a.is(Type::boolean) || !b.is_small()) return {};

  const Value result = calculate_small(operation, a.as_word(), b.as_word());
  return result.is_bound() || !a.is_small() ? result : combine_bits(operation, a.as_small(), b.as_word());
}

}  // namespace statesum
