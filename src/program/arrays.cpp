#include "program/arrays.h"

#include "program/history.h"
#include "program/scalars.h"
#include "program/sequences.h"

namespace statesum {
namespace {

bool is_view(const Store& store, Value array) {
  return !store.items(array)[1].is(Type::none);
}

const Values& ordered_base(const Store& store, Value array) {
  const Value list = store.items(array)[0];
  if (list.is(Type::history)) reject_history(store, list);
  if (store.object(list).scrambled) throw WrongGuess{WrongGuess::Kind::order_is_read, store.object(list).tag};
  return store.items(list);
}

bool gives_items_as_stored(Store& store, Value array) {
  return store.text(store.object(array).extra) == "str" || store.scalar_guesses().leaves_bare();
}

}  // namespace

Value bare_list_of(Store& store, Value array) {
  if (!is_view(store, array)) return store.items(array)[0];

  const Values& base = ordered_base(store, array);
  Values items = elements(store, store.items(array)[1]);
  for (Value& item : items) item = base[item.as_small()];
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
    if (index >= length(store, places)) return std::nullopt;
    index = store.items(places)[0].as_small() + index * store.items(places)[2].as_small();
  }
  if (index >= std::ssize(base)) return std::nullopt;
  return scalar_of_item(store, base[index], store.object(array).extra);
}

}  // namespace statesum
