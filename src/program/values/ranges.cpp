#include "program/values/ranges.h"

#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/scalars.h"

namespace statesum {

Value make_range(Store& store, Value start, Value stop, Value step) {
  return store.immutable(Type::range, std::array{store.key(start), store.key(stop), store.key(step)});
}

Value range_length(Store& store, Value range) {
  const Values& bounds = store.items(range);
  Value size = difference_of(store, bounds[1], bounds[0]);
  if (bounds[2] != Value::small(1)) {
    size = quotient_of(store, size, bounds[2]);
    if (size.is_finite()) size = cut_to_integer(store, size, ToInteger::ceil);
  }
  return sign_of(store, size) < 0 ? Value::small(0) : size;
}

Value range_item(Store& store, Value range, int64_t index) {
  const Values& bounds = store.items(range);
  return sum_of(store, bounds[0], product_of(store, store.integer(index), bounds[2]));
}

bool range_contains(Store& store, Value range, Value item) {
  item = bare(store, item);
  if (item.is(Type::real) || item.is(Type::uniform))
    throw unsupported("looking for a real number in a range");
  if (!item.is_integer()) return false;

  const Values& bounds = store.items(range);
  const int direction = sign_of(store, bounds[2]);
  if (compare_numbers(store, item, bounds[0]) == -direction) return false;
  if (compare_numbers(store, item, bounds[1]) != -direction) return false;
  return bounds[2] == Value::small(1) ||
         calculate(store, Operator::modulo, difference_of(store, item, bounds[0]), bounds[2]) ==
             Value::small(0);
}

}  // namespace statesum
