#include "lattice/tracer/arrays.h"

#include "program/values/ranges.h"
#include "program/values/scalars.h"

namespace statesum::lattice {
namespace {

Value places_of(const Session& session, const Path& path, Value array) {
  return session.record(path, array).items[1];
}

const Values& plain_items(const Session& session, const Path& path, Value list) {
  const Record& record = session.record(path, list);
  if (!record.present.empty()) session.decline("the size of an array depends on draws");
  return record.items;
}

const Values& base_of(const Session& session, const Path& path, Value array) {
  const Value places = places_of(session, path, array);
  if (is_symbol(places) || (places.is(Type::string) && session.store.text(places) != "cells"))
    session.decline("this use of an array cannot be followed");
  return plain_items(session, path, session.record(path, array).items[0]);
}

Value list_by(Session& session, Path& path, Value array, const std::function<Value(int64_t)>& item_at) {
  Values items(array_length(session, path, array));
  for (int64_t index = 0; index < std::ssize(items); ++index) items[index] = item_at(index);
  return session.allocate(path, {.items = std::move(items)});
}

}  // namespace

int64_t array_length(Session& session, const Path& path, Value array) {
  const int64_t size = std::ssize(base_of(session, path, array));
  const Value places = places_of(session, path, array);
  return places.is(Type::range) ? range_length(session.store, places).as_small() : size;
}

Value value_of_cell(Session& session, const Path& path, Value cell) {
  if (!cell.is(Type::tuple) || !session.store.items(cell)[1].is_small())
    session.decline("this use of an array cannot be followed");
  const Values& parts = session.store.items(cell);
  const Value item = plain_items(session, path, parts[0])[parts[1].as_small()];
  if (parts.size() > 2 && parts[2] != item)
    session.decline("a view may be read after its source has changed");
  return item;
}

Value stored_item(Session& session, const Path& path, Value array, int64_t index) {
  const Values& base = base_of(session, path, array);
  const Value places = places_of(session, path, array);
  if (places.is(Type::string)) return value_of_cell(session, path, base[index]);
  return base[places.is(Type::range) ? range_item(session.store, places, index).as_small() : index];
}

Value scalar_of_item(Session& session, Path& path, Value item, Value dtype) {
  dtype = session.concrete(path, dtype);
  if (session.holds(path, item, Type::uniform)) {
    Record uniform = session.record(path, item);
    uniform.extra = kTrue;
    return session.allocate(path, std::move(uniform));
  }
  if (is_object(item)) return item;

  const auto wrap = [&store = session.store](ValueSpan values) {
    return statesum::scalar_of_item(store, values[0], values[1]);
  };
  return call_in_depth(session, path, {item, dtype}, wrap, {Recipe::Kind::scalar});
}

Value array_item(Session& session, Path& path, Value array, int64_t index) {
  const Value dtype = session.record(path, array).extra;
  return scalar_of_item(session, path, stored_item(session, path, array, index), dtype);
}

Value bare_list_of(Session& session, Path& path, Value array) {
  if (places_of(session, path, array).is(Type::none)) return session.record(path, array).items[0];
  return list_by(session, path, array,
                 [&](int64_t index) { return stored_item(session, path, array, index); });
}

Value list_of_array(Session& session, Path& path, Value array) {
  return list_by(session, path, array,
                 [&](int64_t index) { return array_item(session, path, array, index); });
}

}  // namespace statesum::lattice
