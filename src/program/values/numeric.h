// Python's arithmetic, on exact numbers, reals and infinities.
#pragma once

#include <string_view>

#include "program/values/store.h"

namespace statesum {

enum class Operator : uint8_t {
  add,
  subtract,
  multiply,
  divide,
  floor_divide,
  modulo,
  power,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  matrix_multiply,
};

enum class ToInteger : uint8_t { floor, ceil, toward_zero, nearest };

// The precision of reals. Answers that rest on them are good to about 90 digits.
constexpr int kRealBits = 320;

std::string_view symbol(Operator operation);

// The operator whose symbol that is. There must be one.
Operator operator_spelled(std::string_view sign);

// Both operands are numbers.
Value calculate(Store& store, Operator operation, Value left, Value right);

inline Value sum_of(Store& store, Value a, Value b) {
  if (a.is_small() && b.is_small()) return store.integer(a.as_small() + b.as_small());
  return calculate(store, Operator::add, a, b);
}

inline Value difference_of(Store& store, Value a, Value b) {
  if (a.is_small() && b.is_small()) return store.integer(a.as_small() - b.as_small());
  return calculate(store, Operator::subtract, a, b);
}

inline Value product_of(Store& store, Value a, Value b) {
  return calculate(store, Operator::multiply, a, b);
}

inline Value quotient_of(Store& store, Value a, Value b) {
  return calculate(store, Operator::divide, a, b);
}

// -1, 0 or 1. A comparison that bounds cannot decide is a Failure.
int compare_numbers(Store& store, Value left, Value right);

inline int sign_of(Store& store, Value number) {
  if (number.is_small()) return number.as_small() > 0 ? 1 : number.as_small() < 0 ? -1 : 0;
  return compare_numbers(store, number, Value::small(0));
}

Value cut_to_integer(Store& store, Value number, ToInteger cut);

Interval to_interval(const Store& store, Value finite_number);

// The value as an integer for use as `what`. One beyond 62 bits is clamped, which keeps it out of any range.
int64_t expect_word(const Store& store, Value value, std::string_view what);
Integer expect_integer(const Store& store, Value value, std::string_view what);
Value expect_number(const Store& store, Value value, std::string_view what);

inline int order_of_sizes(size_t left, size_t right) {
  return left < right ? -1 : left > right ? 1 : 0;
}

}  // namespace statesum
