#include "program/containers/arrays.h"

#include "program/values/orders.h"
#include "program/values/ranges.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

bool is_view(const Store& store, Value array) {
  return !store.items(array)[1].is(Type::none);
}

const Values& ordered_base(const Store& store, Value array) {
  const Value list = store.items(array)[0];
  expect_order(store, list);
  return store.items(list);
}

bool gives_items_as_stored(Store& store, Value array) {
  return store.text(store.object(array).extra) == "str" || store.scalar_guesses().leaves_bare();
}

}  // namespace

Value bare_list_of(Store& store, Value array) {
  if (!is_view(store, array)) return store.items(array)[0];

  const Values& base = ordered_base(store, array);
  const Value places = store.items(array)[1];
  Values items(range_length(store, places).as_small());
  for (int64_t index = 0; index < std::ssize(items); ++index)
    items[index] = base[range_item(store, places, index).as_small()];
  return store.list(items);
}

Value list_of_array(Store& store, Value array) {
  const Value list = bare_list_of(store, array);
  if (gives_items_as_stored(store, array)) return list;
  if (list.is(Type::history)) reject_history(store, list);

  Values items = store.items(list);
  for (Value& item : items) item = scalar_of_item(store, item, store.object(array).extra);
  const Value scalars = store.list(items);
  inherit_scrambling(store, scalars, list);
  return scalars;
}

Value loop_source_of(Store& store, Value array) {
  return !is_view(store, array) && gives_items_as_stored(store, array) ? store.items(array)[0] : array;
}

std::optional<Value> array_item(Store& store, Value array, int64_t index) {
  const Values& base = ordered_base(store, array);
  if (is_view(store, array)) {
    const Value places = store.items(array)[1];
    if (index >= range_length(store, places).as_small()) return std::nullopt;
    index = range_item(store, places, index).as_small();
  }
  if (index >= std::ssize(base)) return std::nullopt;
  return scalar_of_item(store, base[index], store.object(array).extra);
}

}  // namespace statesum
