// The transcendental functions of `math`, as guaranteed bounds. The prelude checks their domains.
#include <array>
#include <cmath>

#include "numbers/interval.h"
#include "program/library/builtins/groups.h"
#include "program/values/errors.h"
#include "program/values/printing.h"
#include "program/values/rough.h"

namespace statesum {
namespace {

Value roughly(Elementary function, double x) {
  // In the order of Elementary.
  const auto functions = std::to_array<double (*)(double)>(
      {::sin, ::cos, ::tan, ::asin, ::acos, ::atan, ::sinh, ::cosh, ::tanh, ::asinh, ::acosh, ::atanh, ::erf,
       ::erfc, ::tgamma, [](double y) { return std::log(std::tgamma(y)); }, ::expm1, ::log1p});
  const double result = functions.at(static_cast<size_t>(function))(x);
  return std::isfinite(result) ? make_rough(result) : Value();
}

template <Elementary kFunction>
Value elementary(const Call& call) {
  if (expect_number(call.store, call[0], "the argument").is(Type::infinity))
    throw unsupported("this function of infinity");
  if (call[0].is(Type::rough)) {
    if (const Value result = roughly(kFunction, double_of_rough(call[0])); result.is_bound()) return result;
  }
  try {
    return call.store.real(evaluate(kFunction, to_interval(call.store, call[0])));
  } catch (const PrecisionLost&) {
    throw fault(
        fmt::format("cannot bound this function of {}, which lies at a pole or at the edge of its domain",
                    brief(call.store, call[0])));
  }
}

}  // namespace

Builtins elementary_builtins() {
  using enum Elementary;
  return {
      {"math.sin", "x", elementary<sin>},      {"math.cos", "x", elementary<cos>},
      {"math.tan", "x", elementary<tan>},      {"math._asin", "x", elementary<asin>},
      {"math._acos", "x", elementary<acos>},   {"math._atan", "x", elementary<atan>},
      {"math.sinh", "x", elementary<sinh>},    {"math.cosh", "x", elementary<cosh>},
      {"math._tanh", "x", elementary<tanh>},   {"math.asinh", "x", elementary<asinh>},
      {"math._acosh", "x", elementary<acosh>}, {"math._atanh", "x", elementary<atanh>},
      {"math._erf", "x", elementary<erf>},     {"math._erfc", "x", elementary<erfc>},
      {"math._gamma", "x", elementary<gamma>}, {"math._log_gamma", "x", elementary<log_gamma>},
      {"math.expm1", "x", elementary<expm1>},  {"math._log1p", "x", elementary<log1p>},
  };
}

}  // namespace statesum
