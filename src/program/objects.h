// Classes and their instances, and the operators that the prelude defines for them and for arrays.
#pragma once

#include <optional>
#include <string_view>

#include "program/arrays.h"
#include "program/compare.h"
#include "program/numeric.h"
#include "program/runtime.h"

namespace statesum {

// The tags of a Type::method that a decorator has made of a function in a class. An ordinary bound method has
// 0.
enum MethodTag : uint32_t { kStaticMethod = 1, kClassMethod, kProperty };

// Whether an operator on it may be a method that is written in the model language.
inline bool has_special_methods(Value value) {
  return value.is(Type::instance) || value.is(Type::array);
}

// Of an instance or a class: its own attribute, or else its class's, as it is stored.
std::optional<Value> find_attribute(const Store& store, Value owner, Value name);

// These take an instance or a class, and give a result or a signal. An unbound value deletes the attribute.
Value read_attribute(Runtime& runtime, Value owner, Value name);
void write_attribute(Store& store, Value owner, Value name, Value value);

// Each leaves an operation to the prelude, which calls the special method or says that there is none.
Value special_binary(Runtime& runtime, Operator operation, Value left, Value right, bool in_place);
Value special_comparison(Runtime& runtime, Comparison comparison, Value left, Value right);

// For a comparison that is made deep within a built-in, where no method of the model's can be called.
void refuse_special_comparison(Store& store, Value left, Value right, std::string_view name);

}  // namespace statesum
