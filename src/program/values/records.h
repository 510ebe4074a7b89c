// Instances that never change and have no identity: those of frozen data classes, named tuples and the
// members of enumerations. They are interned as tuples are, so they can be keys and outcomes, and equal ones
// merge.
//
// A record's `tag` names its shape, a constant tuple with all that is needed to compare and to write it. Its
// items are its fields. Those of a member are its position, its name, and the int or str that it is, if any.
#pragma once

#include <cstdint>
#include <string_view>

#include "program/values/store.h"

namespace statesum {

struct Shape {
  enum class Kind : uint8_t { data, tuple, member };

  size_t class_number;  // in Host::record_classes
  Kind kind;
  bool orders_plainly;  // `<` compares its fields or its plain value, and runs no method of the model's
  std::string_view name;
  ValueSpan fields;  // their names
};

inline Shape shape_of(const Store& store, Value record) {
  const Values& parts = store.items(Value::of(Type::tuple, store.object(record).tag));
  return {static_cast<size_t>(parts[0].as_small()), static_cast<Shape::Kind>(parts[1].as_small()),
          parts[2] == Value::boolean(true), store.text(parts[3]), store.items(parts[4])};
}

inline bool is_record_of(const Store& store, Value value, Shape::Kind kind) {
  return value.is(Type::record) && shape_of(store, value).kind == kind;
}

// The tuple that a named tuple is, or the int or str that a member is. Any other value stays as it is.
inline Value plain_of(Store& store, Value value) {
  if (!value.is(Type::record)) return value;
  const Values& items = store.items(value);
  const Shape::Kind kind = shape_of(store, value).kind;
  if (kind == Shape::Kind::tuple) return store.tuple(items);
  return kind == Shape::Kind::member && items.size() > 2 ? items[2] : value;
}

}  // namespace statesum
