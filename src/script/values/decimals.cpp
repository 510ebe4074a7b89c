#include "script/values/decimals.h"

#include <fmt/format.h>
#include <cmath>
#include "numbers/decimal.h"
#include "program/values/nearest_double.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"
#include "program/values/scalars.h"

namespace statesum::script {

std::string decimal_text(const Store& store, Value number) {
  if (number.is_integer() || !number.is_finite()) return to_repr(store, number);
  const double nearest = nearest_double(store, number);
  constexpr int kDigits = 17;
  return std::isnormal(nearest) ? fmt::format("{}", nearest)
                                : to_decimal(to_interval(store, number), kDigits, Rounding::nearest);
}

Value in_decimals(Store& store, const Program& program, Value value) {
  const Value number = bare(store, value);
  const bool stays = !number.is_finite() || number.is_integer() ||
                     (number.is_rational() && program.uses("fractions.Fraction"));
  return stays ? value : make_figure(store, number, decimal_text(store, number));
}

}  // namespace statesum::script
