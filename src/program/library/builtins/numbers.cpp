// The built-in functions on numbers, and the modules `math` and `fractions`.
#include <algorithm>
#include <cmath>

#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/operations/operators.h"
#include "program/undecided/uniform.h"
#include "program/values/errors.h"
#include "program/values/printing.h"
#include "program/values/rough.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// Without the spaces around it and the underscores between its digits, in lower case.
std::string bare_numeral(std::string_view text, bool letters_are_digits) {
  constexpr std::string_view kSpaces = " \t\n\r\f\v";
  const auto is_unusual = [](unsigned char c) { return c >= 0x80 || (c >= 0x1C && c < 0x20); };
  if (std::ranges::any_of(text, is_unusual))
    throw unsupported("reading a number from text that is not ASCII");

  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  text = text.substr(0, text.find_last_not_of(kSpaces) + 1);
  const auto is_digit_at = [&](size_t place) {
    return place < text.size() &&
           (letters_are_digits ? std::isalnum(text[place]) : std::isdigit(text[place])) != 0;
  };

  std::string numeral;
  for (size_t place = 0; place < text.size(); ++place) {
    const bool separates = text[place] == '_' && is_digit_at(place - 1) && is_digit_at(place + 1);
    if (!separates) numeral += static_cast<char>(std::tolower(text[place]));
  }
  return numeral;
}

Value parse_integer(const Call& call) {
  const int64_t base = expect_word(call.store, call.get_or(1, Value::small(10)), "the base");
  if (base < 2 || base > 36) throw unsupported("int() with a base outside 2 to 36");

  std::string digits = bare_numeral(call.store.text(call[0]), true);
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) digits.erase(0, 1);
  if (digits.starts_with(base == 2 ? "0b" : base == 8 ? "0o" : base == 16 ? "0x" : " ")) digits.erase(0, 2);

  Integer number;
  const bool is_plain = std::ranges::all_of(digits, [](unsigned char c) { return std::isalnum(c) != 0; });
  if (!is_plain || number.set_str(digits, static_cast<int>(base)) != 0) {
    throw value_error("int() cannot read {}", brief(call.store, call[0]));
  }
  return call.store.integer(negative ? Integer(-number) : number);
}

Value parse_number(const Call& call, bool as_fraction) {
  const std::string numeral = bare_numeral(call.store.text(call[0]), false);
  const std::string unsigned_part =
      numeral.substr(std::min(numeral.find_first_not_of("+-"), size_t{1} * !numeral.empty()));
  if (!as_fraction && (unsigned_part == "inf" || unsigned_part == "infinity")) {
    return Value::infinity(numeral[0] == '-' ? -1 : 1);
  }
  if (unsigned_part == "nan" && !as_fraction) throw unsupported("nan");

  const size_t slash = numeral.find('/');
  const bool is_ratio = as_fraction && slash != std::string::npos;
  if (is_ratio && numeral.find(' ') != std::string::npos)
    throw unsupported("spaces within a Fraction's text");

  const bool is_well_formed =
      slash == std::string::npos || (is_ratio && numeral.find_first_of(".e") == std::string::npos);
  if (is_ratio && is_well_formed && parse_rational(numeral.substr(0, slash)) && slash + 1 < numeral.size() &&
      numeral.find_first_not_of('0', slash + 1) == std::string::npos)
    throw raised("ZeroDivisionError", "the denominator is zero");

  const std::optional<Rational> number = is_well_formed ? parse_rational(numeral) : std::nullopt;
  if (number) return call.store.rational(*number);

  // A huge exponent is too much for statesum, but not for Python.
  Raised error = value_error("{} is not a number", brief(call.store, call[0]));
  if (std::isdigit(unsigned_part[0]) != 0 && numeral.find('e') != std::string::npos) error.catchable_as("");
  throw error;
}

template <ToInteger kCut>
Value cut(const Call& call) {
  if (call[0].is(Type::uniform))
    return cut_uniform(call.store, call[0], kCut, call.runtime.pending.draw).value_or(kDraws);
  return cut_to_integer(call.store, expect_number(call.store, call[0], "the argument"), kCut);
}

Value to_int(const Call& call) {
  if (call[0].is(Type::string)) return parse_integer(call);
  if (call[1].is_bound()) throw type_error("int() takes a base only with a str");
  return call[0].is_bound() ? cut<ToInteger::toward_zero>(call) : kZero;
}

Value to_float(const Call& call) {
  if (call[0].is(Type::string)) return parse_number(call, false);
  if (call[0].is(Type::linear) || call[0].is(Type::uniform)) return call[0];
  return call.store.key(expect_number(call.store, call.get_or(0, kZero), "the argument of float()"));
}

Value fraction(const Call& call) {
  if (call[0].is(Type::string) && !call.has(1)) return parse_number(call, true);
  if (call[0].is(Type::infinity)) throw raised("OverflowError", "infinity is no Fraction").unsure();
  if (!call.has(1)) return to_float(call);
  if (!call[0].is(Type::linear)) expect_number(call.store, call[0], "the numerator");
  return apply_binary(call.runtime, Operator::divide, call[0],
                      expect_number(call.store, call[1], "the denominator"));
}

Value round(const Call& call);

Value round_scalar(const Call& call) {
  if (is_scalar_of(call.store, call[0], ScalarKind::boolean))
    throw type_error("numpy's booleans cannot be rounded");

  std::array arguments = {bare(call.store, call[0]), call[1]};
  const Value rounded = round({call.runtime, call.store, arguments});
  return call.has(1) ? make_scalar(call.store, rounded, ScalarKind{call.store.object(call[0]).tag}) : rounded;
}

Value round(const Call& call) {
  if (!call.settle(0, Need::identity)) return call.runtime.wait();
  if (call[0].is(Type::scalar)) return round_scalar(call);
  if (call[0].is(Type::boolean)) call.store.scalar_guesses().note_telling_use();
  if (!call.has(1)) return cut<ToInteger::nearest>(call);
  if (call[0].is(Type::infinity)) return call[0];

  expect_integer(call.store, call[1], "the number of digits");
  const Value scale = calculate(call.store, Operator::power, Value::small(10), bare(call.store, call[1]));
  Value scaled = apply_binary(call.runtime, Operator::multiply, call[0], scale);
  const Value whole = cut<ToInteger::nearest>({call.runtime, call.store, {&scaled, 1}});
  return is_signal(whole) ? whole : quotient_of(call.store, whole, scale);
}

Value absolute(const Call& call) {
  if (call[0].is(Type::array)) return call.runtime.defer("numpy.abs", call.arguments);
  if (is_scalar_of(call.store, call[0], ScalarKind::boolean)) return call[0];

  const Value number = bare(call.store, call[0]);
  if (!number.is(Type::uniform) && !number.is(Type::linear))
    expect_number(call.store, number, "the argument of abs()");
  const Value negative = apply_comparison(call.runtime, Comparison::less, number, kZero);
  if (is_signal(negative)) return negative;
  return apply_unary(call.runtime, negative == Value::boolean(true) ? '-' : '+', call[0]);
}

Value float_absolute(const Call& call) {
  if (call[0].is(Type::array)) throw unsupported("math.fabs() of an array");
  return absolute(call);
}

Value divmod(const Call& call) {
  for (const Value operand : call.arguments)
    expect_number(call.store, bare(call.store, operand), "an argument of divmod()");
  const Value quotient = apply_binary(call.runtime, Operator::floor_divide, call[0], call[1]);
  return call.store.pair(quotient, apply_binary(call.runtime, Operator::modulo, call[0], call[1]));
}

Value float_power(const Call& call) {
  if (!call[0].is(Type::uniform)) expect_number(call.store, call[0], "the base");
  if (!call[1].is(Type::uniform)) expect_number(call.store, call[1], "the exponent");
  if (call[0].is_number() && call[1].is_number() && sign_of(call.store, call[0]) == 0 &&
      sign_of(call.store, call[1]) < 0)
    throw value_error("math.pow() of zero and a negative number");
  return apply_binary(call.runtime, Operator::power, call[0], call[1]);
}

Value pow(const Call& call) {
  if (!call.has(2)) return apply_binary(call.runtime, Operator::power, call[0], call[1]);
  call.store.scalar_guesses().note_telling_use();
  if (std::ranges::any_of(call.arguments, [](Value operand) { return operand.is(Type::scalar); }))
    throw unsupported("pow() of numpy's numbers with a modulus").help("convert them with int(...)");

  Integer base = expect_integer(call.store, call[0], "the base");
  const Integer exponent = expect_integer(call.store, call[1], "the exponent");
  const Integer modulus = abs(expect_integer(call.store, call[2], "the modulus"));
  if (modulus == 0) throw value_error("the modulus of pow() cannot be 0");
  if (exponent < 0 && modulus > 1 &&
      mpz_invert(base.get_mpz_t(), base.get_mpz_t(), modulus.get_mpz_t()) == 0) {
    throw value_error("{} has no inverse modulo {}", brief(call.store, call[0]), brief(call.store, call[2]));
  }

  Integer result;
  mpz_powm(result.get_mpz_t(), base.get_mpz_t(), Integer(abs(exponent)).get_mpz_t(), modulus.get_mpz_t());
  return calculate(call.store, Operator::modulo, call.store.integer(result), call[2]);
}

Integer natural(const Call& call, size_t index) {
  Integer number = expect_integer(call.store, call[index], "the argument");
  if (number < 0)
    throw value_error("the argument must not be negative, and is {}", brief(call.store, call[index]));
  return number;
}

// Refuses a product of `factors` numbers of `bits` each that is certainly above the size limit, or slow to
// reach it.
void expect_product(const Call& call, const Integer& factors, double bits) {
  const double size = bit_length(factors) > 62 ? INFINITY : factors.get_d() * bits;
  if (size > static_cast<double>(kMostIntegerBits))
    throw too_large("this number would have more than 2**30 bits");
  call.store.budget().reserve(size, "this number");
}

Value factorial(const Call& call) {
  const Integer n = natural(call, 0);
  expect_product(call, n, bit_length(n) > 62 ? 62 : std::log2(n.get_d() / std::exp(1.0) + 1));
  return call.store.integer(Integer(::factorial(n)));
}

Value comb(const Call& call) {
  const Integer n = natural(call, 0);
  Integer k = natural(call, 1);
  if (k > n) return kZero;
  if (n - k < k) k = n - k;

  expect_product(call, k, static_cast<double>(bit_length(n) - bit_length(k)));
  Integer ways;
  mpz_bin_ui(ways.get_mpz_t(), n.get_mpz_t(), k.get_ui());
  return call.store.integer(ways);
}

template <bool kGreatest>
Value common(const Call& call) {
  Integer result = kGreatest ? 0 : 1;
  for (const Value operand : call.arguments) {
    const Integer number = expect_integer(call.store, operand, "the argument");
    result = kGreatest ? Integer(gcd(result, number)) : Integer(lcm(result, number));
  }
  return call.store.integer(result);
}

Value exponential(const Call& call) {
  if (expect_number(call.store, call[0], "the argument of exp()").is(Type::infinity)) {
    return call[0] == Value::infinity(1) ? call[0] : kZero;
  }
  if (call[0].is(Type::rough)) {
    const Value power = make_rough(std::exp(double_of_rough(call[0])));
    if (power.is(Type::infinity)) throw raised("OverflowError", "this power of e is too large for a float");
    return power;
  }
  const Interval exponent = to_interval(call.store, call[0]);
  if (std::max(exponent.high_double(), -exponent.low_double()) > 1e30)
    throw too_large("this power of e is too far from 1");
  return call.store.real(exp(exponent));
}

Value square_root(const Call& call) {
  if (sign_of(call.store, expect_number(call.store, call[0], "the argument of sqrt()")) < 0) {
    throw value_error("sqrt() of the negative number {}", brief(call.store, call[0]));
  }
  return calculate(call.store, Operator::power, call[0], call.store.rational(Rational(1, 2)));
}

Value natural_logarithm(Store& store, Value number) {
  if (sign_of(store, expect_number(store, number, "the argument of log()")) <= 0) {
    throw value_error("log() of {}, which is not positive", brief(store, number));
  }
  if (number.is(Type::rough)) return make_rough(std::log(double_of_rough(number)));
  return number.is(Type::infinity) ? number : store.real(log(to_interval(store, number)));
}

Value logarithm(Store& store, Value number, Value base) {
  const Value natural = natural_logarithm(store, number);
  if (!base.is_bound()) return natural;
  if (natural.is(Type::rough) && base.is_word() && base.as_word() > 1)
    return make_rough(double_of_rough(natural) / std::log(store.to_double(base)));

  const Value result = quotient_of(store, natural, natural_logarithm(store, base));
  if (!result.is(Type::real) || !number.is_rational() || !base.is_rational()) return result;

  // An exact power gives an exact logarithm, which bounds alone could never round.
  const double guess = std::round(to_interval(store, result).low_double());
  if (std::abs(guess) > static_cast<double>(bit_length(store.to_rational(number)))) return result;
  const Value exponent = Value::small(static_cast<int64_t>(guess));
  return calculate(store, Operator::power, base, exponent) == store.key(number) ? exponent : result;
}

template <int kBase>
Value numeral(const Call& call) {
  const Integer number = expect_integer(call.store, call[0], "the argument");
  const uint64_t digits = bit_length(number) / (kBase == 2 ? 1 : 4);
  call.store.expect_items(static_cast<double>(digits));
  return call.store.string(fmt::format("{}0{}{}", number < 0 ? "-" : "", kBase == 2 ? 'b' : 'x',
                                       Integer(abs(number)).get_str(kBase)));
}

Integer magnitude(const Call& call) {
  return abs(expect_integer(call.store, call[0], "the receiver"));
}

}  // namespace

Builtins number_builtins() {
  return {
      {"builtins.int", "x? base?", to_int},
      {"builtins.float", "x?:number", to_float},
      {"builtins.abs", "x:number", absolute, kTakesNumpy},
      {"builtins.round", "number:number ndigits?", round, kTakesNumpy},
      {"builtins.divmod", "a b", divmod, kTakesNumpy},
      {"builtins.pow", "base exp mod?", pow, kTakesNumpy},
      {"builtins.bin", "number", numeral<2>},
      {"builtins.hex", "number", numeral<16>},
      {"fractions.Fraction", "numerator?:number denominator?", fraction},

      {"math.floor", "x", cut<ToInteger::floor>},
      {"math.ceil", "x", cut<ToInteger::ceil>},
      {"math.trunc", "x", cut<ToInteger::toward_zero>},
      {"math.fabs", "x", float_absolute},
      {"math.pow", "x y", float_power},
      {"math.factorial", "n", factorial},
      {"math.comb", "n k", comb},
      {"math.gcd", "*integers", common<true>},
      {"math.lcm", "*integers", common<false>},
      {"math.isqrt", "n",
       [](const Call& call) { return call.store.integer(Integer(sqrt(natural(call, 0)))); }},
      {"math.exp", "x", exponential},
      {"math.sqrt", "x", square_root},
      {"math.log", "x base?", [](const Call& call) { return logarithm(call.store, call[0], call[1]); }},
      {"math.log2", "x", [](const Call& call) { return logarithm(call.store, call[0], Value::small(2)); }},
      {"math.log10", "x", [](const Call& call) { return logarithm(call.store, call[0], Value::small(10)); }},

      {"int.bit_length", "self",
       [](const Call& call) { return call.store.integer(Integer(gmp_word(bit_length(magnitude(call))))); }},
      {"int.bit_count", "self",
       [](const Call& call) {
         return call.store.integer(Integer(mpz_popcount(magnitude(call).get_mpz_t())));
       }},
      {"int.is_integer", "self",
       [](const Call& call) {
         const Value floor = cut_to_integer(call.store, call[0], ToInteger::floor);
         return Value::boolean(equals(call.store, floor, call[0]));
       }},
  };
}

}  // namespace statesum
