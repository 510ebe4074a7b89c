// Classes and their instances, as tables of attributes.
#pragma once

#include <optional>
#include <string_view>

#include "program/values/errors.h"
#include "program/values/records.h"
#include "program/values/store.h"

namespace statesum {

// The tags of a Type::method. An ordinary bound method has 0. A property's items are its getter, setter and
// deleter, those of `super()` are the class and the receiver, and the others wrap their first.
enum MethodTag : uint32_t {
  kStaticMethod = 1,
  kClassMethod,
  kProperty,
  kCachedProperty,
  kAbstractMethod,
  kSuper
};

uint32_t method_tag(const Store& store, Value value);

// Among the names of a class's attributes, these integers stand for what the machine itself keeps there.
inline constexpr Value kLineage =
    Value::small(0);  // its qualified name, then its ancestors, the nearest first
inline constexpr Value kHolders =
    Value::small(1);  // for each member of an enumeration, an instance with its attributes
inline constexpr Value kGuard =
    Value::small(2);  // the prelude checks assignments: if True all, else of new names

inline bool is_instance(Value value) {
  return value.is(Type::instance) || value.is(Type::record);
}

inline bool has_attributes(Value value) {
  return is_instance(value) || value.is(Type::user_class);
}

// Whether an operator on it may be a method that is written in the model language.
inline bool has_special_methods(Value value) {
  return is_instance(value) || value.is(Type::array);
}

// Whether it is an instance or a container with one, at any depth. A history does not say what it has held.
bool may_hold_instances(const Store& store, Value value);

// Each of the following takes an instance or a class.
Value class_of(const Store& store, Value owner);
std::string_view class_name(const Store& store, Value owner);
ValueSpan ancestors_of(const Store& store, Value owner);
std::optional<Value> own_attribute(const Store& store, Value owner, Value name);
// What its class has or inherits, as it is stored. With `after`, only the classes that follow that one count.
std::optional<Value> class_attribute(const Store& store, Value owner, Value name, Value after = {});
// Its own attribute, or else its class's.
std::optional<Value> find_attribute(const Store& store, Value owner, Value name);
// An unbound value deletes the attribute. No property is asked.
void write_attribute(Store& store, Value owner, Value name, Value value);
// Adds to the items of an instance or a class, which does not have that name yet.
void insert_attribute(Values& items, Value name, Value value);
Raised no_attribute(const Store& store, Value owner, Value name);

// A comparison deep within a built-in has come to a method of the model's, which only the prelude can call.
struct NeedsMethod : Failure {
  explicit NeedsMethod(std::string_view name);
};

void refuse_special_comparison(Store& store, Value left, Value right, std::string_view name);

}  // namespace statesum
