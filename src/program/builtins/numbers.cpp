// The built-in functions on numbers, and the modules `math` and `fractions`.
#include <algorithm>
#include <cmath>

#include "program/builtins.h"
#include "program/errors.h"
#include "program/operators.h"
#include "program/printing.h"
#include "program/uniform.h"

namespace statesum {
namespace {

constexpr Value kZero = Value::small(0);

// Without the spaces around it and the underscores in it, in lower case.
std::string bare_numeral(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\n\r");
  if (first == std::string_view::npos) return "";

  std::string numeral(text.substr(first, text.find_last_not_of(" \t\n\r") - first + 1));
  std::erase(numeral, '_');
  std::ranges::transform(numeral, numeral.begin(), [](unsigned char c) { return std::tolower(c); });
  return numeral;
}

Value parse_integer(const Call& call) {
  const int64_t base = expect_word(call.store, call.get_or(1, Value::small(10)), "the base");
  if (base < 2 || base > 36) throw unsupported("int() with a base outside 2 to 36");

  std::string digits = bare_numeral(call.store.text(call[0]));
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
  const std::string numeral = bare_numeral(call.store.text(call[0]));
  const std::string unsigned_part =
      numeral.substr(std::min(numeral.find_first_not_of("+-"), size_t{1} * !numeral.empty()));
  if (!as_fraction && (unsigned_part == "inf" || unsigned_part == "infinity")) {
    return Value::infinity(numeral[0] == '-' ? -1 : 1);
  }
  if (unsigned_part == "nan") throw unsupported("nan");

  const std::optional<Rational> number = parse_rational(numeral);
  if (!number || (!as_fraction && numeral.find('/') != std::string::npos)) {
    throw value_error("{} is not a number", brief(call.store, call[0]));
  }
  return call.store.rational(*number);
}

template <Cut kCut>
Value cut(const Call& call) {
  if (call[0].is(Type::uniform))
    return cut_uniform(call.store, call[0], kCut, call.runtime.draw).value_or(kDraws);
  return cut_to_integer(call.store, expect_number(call.store, call[0], "the argument"), kCut);
}

Value to_int(const Call& call) {
  if (call[0].is(Type::string)) return parse_integer(call);
  if (call[1].is_bound()) throw type_error("int() takes a base only with a str");
  return call[0].is_bound() ? cut<Cut::toward_zero>(call) : kZero;
}

Value to_float(const Call& call) {
  if (call[0].is(Type::string)) return parse_number(call, false);
  if (call[0].is(Type::linear) || call[0].is(Type::uniform) || call[0] == kTimeOfDay) return call[0];
  return call.store.key(expect_number(call.store, call.get_or(0, kZero), "the argument of float()"));
}

Value fraction(const Call& call) {
  if (call[0].is(Type::string) && !call.has(1)) return parse_number(call, true);
  if (!call.has(1)) return to_float(call);
  if (!call[0].is(Type::linear)) expect_number(call.store, call[0], "the numerator");
  return apply_binary(call.runtime, Operator::divide, call[0],
                      expect_number(call.store, call[1], "the denominator"));
}

Value round(const Call& call) {
  if (call[0] == kTimeOfDay) return kTimeOfDay;
  if (!call.settle(0, Need::identity)) return call.runtime.wait();
  if (!call.has(1)) return cut<Cut::nearest>(call);

  expect_integer(call.store, call[1], "the number of digits");
  const Value scale = calculate(call.store, Operator::power, Value::small(10), call[1]);
  Value scaled = apply_binary(call.runtime, Operator::multiply, call[0], scale);
  const Value whole = cut<Cut::nearest>({call.runtime, call.store, {&scaled, 1}});
  return is_signal(whole) ? whole : quotient_of(call.store, whole, scale);
}

Value absolute(const Call& call) {
  if (call[0].is(Type::array)) return call.runtime.defer("numpy.abs", call.arguments);
  if (!call[0].is(Type::uniform) && !call[0].is(Type::linear))
    expect_number(call.store, call[0], "the argument of abs()");
  const Value negative = apply_comparison(call.runtime, Comparison::less, call[0], kZero);
  if (is_signal(negative)) return negative;
  return apply_unary(call.runtime, negative == Value::boolean(true) ? '-' : '+', call[0]);
}

Value divmod(const Call& call) {
  for (const Value operand : call.arguments) expect_number(call.store, operand, "an argument of divmod()");
  return call.store.pair(calculate(call.store, Operator::floor_divide, call[0], call[1]),
                         calculate(call.store, Operator::modulo, call[0], call[1]));
}

Value pow(const Call& call) {
  if (call.arguments.size() < 3 || !call.has(2))
    return apply_binary(call.runtime, Operator::power, call[0], call[1]);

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
  return number.is(Type::infinity) ? number : store.real(log(to_interval(store, number)));
}

Value logarithm(Store& store, Value number, Value base) {
  const Value natural = natural_logarithm(store, number);
  if (!base.is_bound()) return natural;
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
      {"builtins.abs", "x:number", absolute},
      {"builtins.round", "number:number ndigits?", round},
      {"builtins.divmod", "a b", divmod},
      {"builtins.pow", "base exp mod?", pow},
      {"builtins.bin", "number", numeral<2>},
      {"builtins.hex", "number", numeral<16>},
      {"fractions.Fraction", "numerator?:number denominator?", fraction},

      {"math.floor", "x", cut<Cut::floor>},
      {"math.ceil", "x", cut<Cut::ceil>},
      {"math.trunc", "x", cut<Cut::toward_zero>},
      {"math.fabs", "x", absolute},
      {"math.pow", "x y", pow},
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
       [](const Call& call) { return call.store.integer(Integer(bit_length(magnitude(call)))); }},
      {"int.bit_count", "self",
       [](const Call& call) {
         return call.store.integer(Integer(mpz_popcount(magnitude(call).get_mpz_t())));
       }},
      {"int.is_integer", "self",
       [](const Call& call) {
         const Value floor = cut_to_integer(call.store, call[0], Cut::floor);
         return Value::boolean(equals(call.store, floor, call[0]));
       }},
  };
}

}  // namespace statesum
