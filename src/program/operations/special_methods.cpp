#include "program/operations/special_methods.h"

#include <algorithm>

#include "base/text.h"
#include "program/containers/attributes.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

// In the order of Operator, and of Comparison.
constexpr std::array kOperatorNames = {"add",    "sub",    "mul", "truediv", "floordiv", "mod",   "pow",
                                       "lshift", "rshift", "and", "or",      "xor",      "matmul"};
constexpr std::array kComparisonNames = {"__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__"};
constexpr std::array kReflectedNames = {"__gt__", "__ge__", "__lt__", "__le__", "__eq__", "__ne__"};

}  // namespace

Value read_attribute(Runtime& runtime, Value owner, Value name) {
  Store& store = runtime.store;
  const bool is_instance = owner.is(Type::instance);
  if (const std::optional<Value> own = is_instance ? own_attribute(store, owner, name) : std::nullopt)
    return *own;

  const std::optional<Value> found = own_attribute(store, class_of(store, owner), name);
  if (!found) throw no_attribute(store, owner, name);

  const auto bound_to = [&](Value function, Value receiver) {
    return store.immutable(Type::method, std::array{function, receiver});
  };
  switch (method_tag(store, *found)) {
    case kStaticMethod:
      return store.items(*found)[0];
    case kClassMethod:
      return bound_to(store.items(*found)[0], class_of(store, owner));
    case kProperty:
      if (!is_instance) throw unsupported("a property that is read from its class");
      return runtime.defer("objects._call", std::array{store.items(*found)[0], owner});
    default:
      return found->is(Type::function) && is_instance ? bound_to(*found, owner) : *found;
  }
}

Value special_binary(Runtime& runtime, Operator operation, Value left, Value right, bool in_place) {
  Store& store = runtime.store;
  const Value sign = store.string(symbol(operation));
  if (left.is(Type::array) || right.is(Type::array)) {
    return runtime.defer(in_place && left.is(Type::array) ? "ndarray._update" : "ndarray._combine",
                         std::array{left, right, sign});
  }

  const auto name = [&](std::string_view prefix) {
    return store.string(fmt::format("__{}{}__", prefix, kOperatorNames.at(static_cast<size_t>(operation))));
  };
  return runtime.defer("objects._operate",
                       std::array{left, right, sign, name(in_place ? "i" : ""), name(""), name("r")});
}

Value special_comparison(Runtime& runtime, Comparison comparison, Value left, Value right) {
  Store& store = runtime.store;
  const Value sign = store.string(symbol(comparison));
  if (left.is(Type::array) || right.is(Type::array))
    return runtime.defer("ndarray._combine", std::array{left, right, sign});

  const auto index = static_cast<size_t>(comparison);
  return runtime.defer("objects._compare",
                       std::array{left, right, sign, store.string(kComparisonNames.at(index)),
                                  store.string(kReflectedNames.at(index))});
}

}  // namespace statesum
