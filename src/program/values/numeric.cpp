#include "program/values/numeric.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "numbers/decimal.h"
#include "program/values/errors.h"
#include "program/values/printing.h"
#include "program/values/rough.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

constexpr uint64_t kCompareMemo = 100;

Failure undecided(std::string_view what) {
  return fault(fmt::format("cannot decide {}: the bounds on a real number do not settle it", what))
      .help(
          "exp, log, sqrt and fractional powers give bounds, which never prove two numbers equal; "
          "compare exact numbers instead, such as squares in place of roots");
}

void expect_bits(Store& store, double bits) {
  if (bits > static_cast<double>(kMostIntegerBits)) {
    throw too_large(fmt::format("this number would have {:.3g} bits, and the size limit is 2**30", bits));
  }
  // GMP's products need a few times the size of their result.
  store.budget().reserve(bits / 2, "this number");
}

double log2_of(const Integer& value) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, value.get_mpz_t());
  return std::log2(std::abs(mantissa)) + static_cast<double>(exponent);
}

Value integer_power(Store& store, const Rational& base, const Integer& exponent) {
  if (base == 0 && exponent < 0) throw raised("ZeroDivisionError", "zero to a negative power");
  if (base == 0) return Value::small(exponent == 0 ? 1 : 0);
  if (abs(base) == 1) return Value::small(base < 0 && mpz_odd_p(exponent.get_mpz_t()) != 0 ? -1 : 1);

  const Integer magnitude = abs(exponent);
  const double times = bit_length(magnitude) > 1000 ? INFINITY : magnitude.get_d();
  expect_bits(store, std::floor(std::max(log2_of(base.get_num()), log2_of(base.get_den())) * times) + 1);
  return store.rational(power(exponent < 0 ? Rational(1 / base) : base, magnitude.get_ui()));
}

Value real_power(Store& store, const Interval& base, const Integer& exponent) {
  // Each bit costs a squaring that cannot be stopped, and one bit of the base's precision.
  constexpr uint64_t kMostExponentBits = 1 << 13;
  if (bit_length(exponent) > kMostExponentBits) throw PrecisionLost{};
  return store.real(power(base, exponent));
}

std::optional<Rational> exact_root(const Rational& value, const Integer& degree) {
  Rational root;
  if (!degree.fits_uint_p()) return std::nullopt;
  if (mpz_root(root.get_num_mpz_t(), value.get_num_mpz_t(), degree.get_ui()) == 0) return std::nullopt;
  if (mpz_root(root.get_den_mpz_t(), value.get_den_mpz_t(), degree.get_ui()) == 0) return std::nullopt;
  return root;
}

Value raise_to(Store& store, Value base, Value exponent) {
  if (exponent.is_integer()) {
    if (base.is_rational()) return integer_power(store, store.to_rational(base), store.to_integer(exponent));
    return real_power(store, to_interval(store, base), store.to_integer(exponent));
  }

  const int sign = sign_of(store, base);
  if (sign < 0) throw unsupported("complex numbers, which a fractional power of a negative number gives");
  if (sign == 0) return integer_power(store, 0, sign_of(store, exponent));
  if (base.is_rational() && exponent.is_rational()) {
    const Rational fraction = store.to_rational(exponent);
    if (const auto root = exact_root(store.to_rational(base), fraction.get_den())) {
      return integer_power(store, *root, fraction.get_num());
    }
  }
  return store.real(exp(log(to_interval(store, base)) * to_interval(store, exponent)));
}

Value shift(Store& store, Operator operation, const Integer& value, const Integer& count) {
  if (count < 0) throw value_error("negative shift count");
  if (value == 0) return Value::small(0);
  if (operation == Operator::shift_right) {
    return count > gmp_word(bit_length(value)) ? Value::small(value < 0 ? -1 : 0)
                                               : store.integer(Integer(value >> count.get_ui()));
  }
  expect_bits(store, bit_length(count) > 1000 ? INFINITY : count.get_d() + bit_length(value));
  return store.integer(Integer(value << count.get_ui()));
}

Value on_bits(Store& store, Operator operation, Value left, Value right) {
  if (!left.is_integer() || !right.is_integer()) {
    throw type_error("`{}` needs two integers, not {} and {}", symbol(operation), brief(store, left),
                     brief(store, right));
  }
  const Integer a = store.to_integer(left);
  const Integer b = store.to_integer(right);
  if (operation == Operator::shift_left || operation == Operator::shift_right)
    return shift(store, operation, a, b);

  const Integer bits = operation == Operator::bit_and  ? Integer(a & b)
                       : operation == Operator::bit_or ? Integer(a | b)
                                                       : Integer(a ^ b);
  return left.is(Type::boolean) && right.is(Type::boolean) ? Value::boolean(bits != 0) : store.integer(bits);
}

Value with_infinity(Store& store, Operator operation, Value left, Value right) {
  const int left_sign = sign_of(store, left);
  const int right_sign = sign_of(store, right) * (operation == Operator::subtract ? -1 : 1);
  const bool both = left.is(Type::infinity) && right.is(Type::infinity);

  if (operation == Operator::add || operation == Operator::subtract) {
    if (!both || left_sign == right_sign)
      return Value::infinity(left.is(Type::infinity) ? left_sign : right_sign);
  } else if (operation == Operator::divide && !both) {
    return right.is(Type::infinity) ? Value::small(0) : Value::infinity(left_sign * right_sign);
  } else if (operation == Operator::multiply && left_sign * right_sign != 0) {
    return Value::infinity(left_sign * right_sign);
  }
  throw unsupported(fmt::format("{} {} {}", brief(store, left), symbol(operation), brief(store, right)));
}

template <class Number>
Number field_operation(Operator operation, const Number& a, const Number& b) {
  if (operation == Operator::add) return a + b;
  if (operation == Operator::subtract) return a - b;
  return operation == Operator::multiply ? Number(a * b) : Number(a / b);
}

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

// The operation is one of those up to `power`.
Value calculate_roughly(const Store& store, Operator operation, Value left, Value right) {
  const double a = store.to_double(left);
  const double b = store.to_double(right);
  if ((std::isinf(a) && left.is_finite()) || (std::isinf(b) && right.is_finite()))
    throw raised("OverflowError", "this number is too large for a float").unsure();

  if (operation <= Operator::multiply) return make_rough(field_operation(operation, a, b));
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

Value calculate_afresh(Store& store, Operator operation, Value left, Value right) {
  if (operation == Operator::matrix_multiply) throw type_error("`@` does not apply to numbers");
  if (operation >= Operator::shift_left) return on_bits(store, operation, left, right);

  const bool divides = operation >= Operator::divide && operation <= Operator::modulo;
  if (divides && sign_of(store, right) == 0) throw raised("ZeroDivisionError", "division by zero");
  if (left.is(Type::infinity) || right.is(Type::infinity))
    return with_infinity(store, operation, left, right);

  if (operation == Operator::power) return raise_to(store, left, right);
  if (operation == Operator::floor_divide || operation == Operator::modulo) {
    if (left.is_integer() && right.is_integer()) {
      Integer result;
      (operation == Operator::modulo ? mpz_fdiv_r : mpz_fdiv_q)(
          result.get_mpz_t(), store.to_integer(left).get_mpz_t(), store.to_integer(right).get_mpz_t());
      return store.integer(result);
    }
    const Value times = cut_to_integer(store, quotient_of(store, left, right), ToInteger::floor);
    return operation == Operator::modulo ? difference_of(store, left, product_of(store, times, right))
                                         : times;
  }

  if (left.is(Type::real) || right.is(Type::real)) {
    return store.real(field_operation(operation, to_interval(store, left), to_interval(store, right)));
  }
  const Rational a = store.to_rational(left);
  const Rational b = store.to_rational(right);
  if (operation == Operator::multiply && is_whole(a) && is_whole(b)) {
    expect_bits(store, static_cast<double>(bit_length(a) + bit_length(b) - 1));
  }
  return store.rational(field_operation(operation, a, b));
}

int compare_afresh(Store& store, Value left, Value right) {
  if (left.is(Type::infinity)) return left == right ? 0 : left == Value::infinity(1) ? 1 : -1;
  if (right.is(Type::infinity)) return -compare_afresh(store, right, left);
  if (left.is_rational() && right.is_rational()) {
    return std::clamp(cmp(store.to_rational(left), store.to_rational(right)), -1, 1);
  }

  if (const auto sign = (to_interval(store, left) - to_interval(store, right)).sign()) return *sign;
  throw undecided(fmt::format("how {} compares with {}", brief(store, left), brief(store, right)));
}

Integer cut_rational(const Rational& value, ToInteger cut) {
  if (cut == ToInteger::nearest) return round_half_even(value);
  return cut == ToInteger::floor || (cut == ToInteger::toward_zero && value > 0) ? floor_of(value)
                                                                                 : ceil_of(value);
}

Raised not_an_integer(const Store& store, Value value, std::string_view what) {
  return type_error("{} must be an integer, not {}", what, described(store, value))
      .with_help(value.is(Type::fraction) ? "`/` gives a fraction; `//` or int() gives an integer" : "");
}

}  // namespace

std::string_view symbol(Operator operation) {
  constexpr std::array kSymbols = {"+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@"};
  return kSymbols[static_cast<size_t>(operation)];
}

Operator operator_spelled(std::string_view sign) {
  uint8_t index = 0;
  while (Operator{index} < Operator::matrix_multiply && symbol(Operator{index}) != sign) ++index;
  return Operator{index};
}

Value calculate(Store& store, Operator operation, Value left, Value right) {
  if (left.is_word() && right.is_word()) {
    int64_t product = 0;
    if (operation == Operator::add) return store.integer(left.as_word() + right.as_word());
    if (operation == Operator::subtract) return store.integer(left.as_word() - right.as_word());
    if (operation == Operator::multiply &&
        !__builtin_mul_overflow(left.as_word(), right.as_word(), &product)) {
      return store.integer(product);
    }
  }
  if ((left.is(Type::rough) || right.is(Type::rough)) && operation <= Operator::power)
    return calculate_roughly(store, operation, left, right);

  const uint64_t id = static_cast<uint64_t>(operation) + 1;
  Store::Memo& memo = store.memo(id, left, right);
  if (memo.operation == id && memo.left == left && memo.right == right) return memo.result;
  try {
    memo = {id, left, right, calculate_afresh(store, operation, left, right)};
  } catch (const PrecisionLost&) {
    throw too_large("this real number is too large, or too close to zero, to compute with");
  }
  return memo.result;
}

int compare_numbers(Store& store, Value left, Value right) {
  if (left.is_word() && right.is_word()) {
    return left.as_word() < right.as_word() ? -1 : left.as_word() > right.as_word() ? 1 : 0;
  }
  if (left.is(Type::rough) || right.is(Type::rough)) {
    const double gap = store.to_double(left) - store.to_double(right);
    return gap < 0 ? -1 : gap > 0 ? 1 : 0;
  }
  Store::Memo& memo = store.memo(kCompareMemo, left, right);
  if (memo.operation != kCompareMemo || memo.left != left || memo.right != right) {
    memo = {kCompareMemo, left, right, Value::small(compare_afresh(store, left, right))};
  }
  return static_cast<int>(memo.result.as_small());
}

Value cut_to_integer(Store& store, Value number, ToInteger cut) {
  if (number.is_integer()) return store.key(number);
  if (number.is(Type::infinity)) throw raised("OverflowError", "cannot make an integer of infinity");
  if (number.is(Type::rough)) return cut_roughly(store, number, cut);
  if (number.is(Type::fraction)) return store.integer(cut_rational(store.to_rational(number), cut));

  const Interval bounds = to_interval(store, number);
  const auto cut_end = [&](Dyadic end) {
    if (end.exponent > kRealBits) throw undecided(fmt::format("the whole part of {}", brief(store, number)));
    // Anything this close to zero is cut in the same way.
    if (end.exponent < -4 * kRealBits) end.exponent = -4 * kRealBits;
    return cut_rational(to_rational(end), cut);
  };
  const Integer whole = cut_end(bounds.low_dyadic());
  if (whole != cut_end(bounds.high_dyadic()))
    throw undecided(fmt::format("how to round {}", brief(store, number)));
  return store.integer(whole);
}

Interval to_interval(const Store& store, Value finite_number) {
  return store.to_quantity(finite_number).bounds(kRealBits);
}

int64_t expect_word(const Store& store, Value value, std::string_view what) {
  if (value.is_small()) return value.as_small();
  const Integer number = expect_integer(store, value, what);
  if (!bare(store, value).is(Type::big_integer)) return number.get_si();
  return number < 0 ? -Value::kLargestSmall : Value::kLargestSmall;
}

Integer expect_integer(const Store& store, Value value, std::string_view what) {
  if (value.is(Type::boolean)) store.scalar_guesses().note_telling_use();
  if (!is_scalar_of(store, value, ScalarKind::boolean)) value = bare(store, value);
  if (!value.is_integer()) throw not_an_integer(store, value, what);
  return store.to_integer(value);
}

Value expect_number(const Store& store, Value value, std::string_view what) {
  if (value.is(Type::uniform))
    throw unsupported(fmt::format("the result of random() or uniform() as {}", what));
  if (value.is(Type::scalar)) throw unsupported(fmt::format("one of numpy's numbers as {}", what));
  if (!value.is_number()) throw type_error("{} must be a number, not {}", what, described(store, value));
  return value;
}

}  // namespace statesum
