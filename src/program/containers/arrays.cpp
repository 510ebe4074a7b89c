#include "program/containers/arrays.h"

#include "program/values/errors.h"
#include "program/values/orders.h"
#include "program/values/ranges.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

bool is_view(const Store& store, Value array) {
  return !store.items(array)[1].is(Type::none);
}

const Values& ordered_items(const Store& store, Value list) {
  if (is_of_trials(list)) throw unsupported("this use of an array that comes from trials");
  expect_order(store, list);
  return store.items(list);
}

bool gives_items_as_stored(Store& store, Value array) {
  const std::string_view dtype = store.text(store.object(array).extra);
  return dtype == "str" || (!is_narrow(scalar_kind_named(dtype)) && store.scalar_guesses().leaves_bare());
}

int64_t item_count(Store& store, Value array) {
  const Value places = store.items(array)[1];
  if (places.is(Type::string) && store.text(places) == "dtype") throw unsupported("this use of a dtype");
  const Values& base = ordered_items(store, store.items(array)[0]);
  return places.is(Type::range) ? range_length(store, places).as_small() : std::ssize(base);
}

// After `item_count`, which checks that the order is known.
Value stored_item(Store& store, Value array, int64_t index) {
  const Values& base = store.items(store.items(array)[0]);
  const Value places = store.items(array)[1];
  if (places.is(Type::string)) return value_of_cell(store, base[index]);
  return base[places.is(Type::range) ? range_item(store, places, index).as_small() : index];
}

}  // namespace

Value value_of_cell(Store& store, Value cell) {
  const Values& parts = store.items(cell);
  const Value item = ordered_items(store, parts[0])[parts[1].as_small()];
  if (parts.size() == 2 || parts[2] == item) return item;
  throw unsupported("reading the result of ravel(), reshape() or diagonal() after its source has changed")
      .note("numpy may have made a copy or a view")
      .help("call copy() on it, or take it again");
}

Value make_array(Store& store, Value list, Value dtype, Value places) {
  const Value array = store.allocate(Type::array, std::array{list, places});
  store.edit(array).extra = dtype;
  return array;
}

Value bare_list_of(Store& store, Value array) {
  if (!is_view(store, array)) return store.items(array)[0];

  Values items(item_count(store, array));
  for (int64_t index = 0; index < std::ssize(items); ++index) items[index] = stored_item(store, array, index);
  return store.list(items);
}

Value list_of_array(Store& store, Value array) {
  const Value list = bare_list_of(store, array);
  if (list.is(Type::sample)) {
    const Value typed = store.allocate(Type::sample, store.items(list));
    store.edit(typed).extra = store.object(array).extra;
    return typed;
  }
  if (list.is(Type::histogram) || gives_items_as_stored(store, array)) return list;
  if (list.is(Type::history)) reject_history(store, list);

  Values items = store.items(list);
  for (Value& item : items) item = scalar_of_item(store, item, store.object(array).extra);
  const Value scalars = store.list(items);
  inherit_scrambling(store, scalars, list);
  return scalars;
}

Value loop_source_of(Store& store, Value array) {
  if (is_of_trials(store.items(array)[0])) return list_of_array(store, array);
  return !is_view(store, array) && gives_items_as_stored(store, array) ? store.items(array)[0] : array;
}

std::optional<Value> array_item(Store& store, Value array, int64_t index) {
  if (index >= item_count(store, array)) return std::nullopt;
  return scalar_of_item(store, stored_item(store, array, index), store.object(array).extra);
}

}  // namespace statesum
