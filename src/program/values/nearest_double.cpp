#include "program/values/nearest_double.h"

#include <bit>
#include <cmath>

#include "numbers/decimal.h"
#include "program/values/numeric.h"

namespace statesum {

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
