// Classes and their instances, as tables of attributes.
#pragma once

#include <optional>
#include <string_view>

#include "program/values/errors.h"
#include "program/values/store.h"

namespace statesum {

// The tags of a Type::method that a decorator has made of a function in a class. An ordinary bound method has
// 0.
enum MethodTag : uint32_t { kStaticMethod = 1, kClassMethod, kProperty };

uint32_t method_tag(const Store& store, Value value);

// Whether an operator on it may be a method that is written in the model language.
inline bool has_special_methods(Value value) {
  return value.is(Type::instance) || value.is(Type::array);
}

// Each of the following takes an instance or a class.

Value class_of(const Store& store, Value owner);
std::optional<Value> own_attribute(const Store& store, Value owner, Value name);

// Its own attribute, or else its class's, as it is stored.
std::optional<Value> find_attribute(const Store& store, Value owner, Value name);

// An unbound value deletes the attribute.
void write_attribute(Store& store, Value owner, Value name, Value value);

Raised no_attribute(const Store& store, Value owner, Value name);

// For a comparison that is made deep within a built-in, where no method of the model's can be called.
void refuse_special_comparison(Store& store, Value left, Value right, std::string_view name);

}  // namespace statesum
