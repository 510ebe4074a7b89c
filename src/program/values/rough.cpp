#include "program/values/rough.h"

#include <cmath>

#include "numbers/decimal.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

// With the sign of the divisor, as in Python.
double floored_remainder(double a, double b) {
  const double rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double rough_power(double base, double exponent) {
  if (base == 0 && exponent < 0) throw raised("ZeroDivisionError", "zero to a negative power");
  if (base < 0 && exponent != std::floor(exponent))
    throw unsupported("complex numbers, which a fractional power of a negative number gives");

  const double result = std::pow(base, exponent);
  if (std::isinf(result) && std::isfinite(base) && std::isfinite(exponent))
    throw raised("OverflowError", "this power is too large for a float");
  return result;
}

double rough_quotient(Operator operation, double a, double b) {
  if (b == 0) throw raised("ZeroDivisionError", "division by zero");
  if (operation == Operator::divide) return a / b;
  const double rest = floored_remainder(a, b);
  return operation == Operator::modulo ? rest : std::round((a - rest) / b);
}

}  // namespace

Value make_rough(double number) {
  if (std::isnan(number)) throw unsupported("nan");

  const uint64_t payload = (std::bit_cast<uint64_t>(number) + 128) >> 8;
  const auto kept = std::bit_cast<double>(payload << 8);
  if (std::isinf(kept)) return Value::infinity(kept < 0 ? -1 : 1);
  if (std::abs(kept) < 0x1p62 && kept == std::trunc(kept)) return Value::small(static_cast<int64_t>(kept));
  return Value::of(Type::rough, payload);
}

Value rough_uniform(uint64_t roll) {
  return make_rough((static_cast<double>(roll) + 0.5) / static_cast<double>(uint64_t{1} << kRolledBits));
}

bool may_equal_exact(Value rough) {
  constexpr int kZerosAtTheEnd = 24;
  return std::countr_zero(rough.payload()) >= kZerosAtTheEnd || std::abs(double_of_rough(rough)) >= 0x1p62;
}

Value calculate_roughly(const Store& store, Operator operation, Value left, Value right) {
  const double a = store.to_double(left);
  const double b = store.to_double(right);
  if ((std::isinf(a) && left.is_finite()) || (std::isinf(b) && right.is_finite()))
    throw raised("OverflowError", "this number is too large for a float").unsure();

  if (operation == Operator::add) return make_rough(a + b);
  if (operation == Operator::subtract) return make_rough(a - b);
  if (operation == Operator::multiply) return make_rough(a * b);
  return make_rough(operation == Operator::power ? rough_power(a, b) : rough_quotient(operation, a, b));
}

Value cut_roughly(Store& store, Value rough, ToInteger cut) {
  const double number = double_of_rough(rough);
  const double whole = cut == ToInteger::floor         ? std::floor(number)
                       : cut == ToInteger::ceil        ? std::ceil(number)
                       : cut == ToInteger::toward_zero ? std::trunc(number)
                                                       : std::nearbyint(number);
  return std::abs(whole) < 0x1p62 ? Value::small(static_cast<int64_t>(whole)) : store.integer(Integer(whole));
}

double nearest_double(const Store& store, Value number) {
  const double near = store.to_double(number);
  if (number.is(Type::rough) || !std::isnormal(near)) return near;

  const Rational exact = number.is(Type::real) ? to_rational(to_interval(store, number).low_dyadic())
                                               : store.to_rational(number);
  const double other = std::nextafter(near, exact > near ? HUGE_VAL : -HUGE_VAL);
  if (std::isinf(other)) return near;

  const int order = cmp(abs(exact - near), abs(exact - other));
  return order < 0 || (order == 0 && std::bit_cast<uint64_t>(near) % 2 == 0) ? near : other;
}

}  // namespace statesum
