#include "program/operations/special_methods.h"

#include "program/containers/attributes.h"

namespace statesum {
namespace {

// In the order of Operator, and of Comparison.
constexpr std::array kOperatorNames = {"add",    "sub",    "mul", "truediv", "floordiv", "mod",   "pow",
                                       "lshift", "rshift", "and", "or",      "xor",      "matmul"};
constexpr std::array kComparisonNames = {"__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__"};
constexpr std::array kReflectedNames = {"__gt__", "__ge__", "__lt__", "__le__", "__eq__", "__ne__"};

// What a member of a class is when it is read from an instance or a class.
Value bind_member(Runtime& runtime, Value member, Value owner, Value name) {
  Store& store = runtime.store;
  const auto bound_to = [&](Value function, Value receiver) {
    return store.immutable(Type::method, std::array{function, receiver});
  };
  const uint32_t tag = method_tag(store, member);
  const Value wrapped = tag != 0 ? store.items(member)[0] : Value();
  if (tag == kAbstractMethod) return bind_member(runtime, wrapped, owner, name);
  if (tag == kStaticMethod) return wrapped;
  if (tag == kClassMethod) return bound_to(wrapped, class_of(store, owner));
  if (!is_instance(owner)) return member;
  if (tag == kProperty) return runtime.defer("objects._call", std::array{wrapped, owner});
  if (tag == kCachedProperty)
    return runtime.defer("objects._call_and_keep", std::array{wrapped, owner, name});
  return member.is(Type::function) ? bound_to(member, owner) : member;
}

}  // namespace

Value read_attribute(Runtime& runtime, Value owner, Value name) {
  Store& store = runtime.store;
  const bool is_super = owner.is(Type::method);
  const Value after = is_super ? store.items(owner)[0] : Value();
  if (is_super) owner = store.items(owner)[1];
  if (const std::optional<Value> own =
          is_instance(owner) && !is_super ? own_attribute(store, owner, name) : std::nullopt)
    return *own;
  if (const std::optional<Value> found = class_attribute(store, owner, name, after))
    return bind_member(runtime, *found, owner, name);

  if (!is_super && !store.text(name).starts_with("__") && plain_of(store, owner) == owner)
    throw no_attribute(store, owner, name);
  return runtime.defer("objects._built_in_attribute", std::array{owner, name});
}

Value assign_attribute(Runtime& runtime, Value owner, Value name, Value value, bool is_guarded) {
  Store& store = runtime.store;
  const Value passed = value.is_bound() ? value : kNothingYet;
  if (owner.is(Type::user_class)) {
    if (is_guarded && (store.text(name).starts_with("__") || own_attribute(store, owner, kHolders)))
      return runtime.defer("classes._assign_to_class", std::array{owner, name, passed});
  } else if (const std::optional<Value> guard =
                 is_guarded ? class_attribute(store, owner, kGuard) : std::nullopt;
             guard && (*guard == Value::boolean(true) || !own_attribute(store, owner, name))) {
    return runtime.defer("objects._assign_guarded", std::array{owner, name, passed});
  } else if (const Value found = class_attribute(store, owner, name).value_or(Value());
             method_tag(store, found) == kProperty) {
    return runtime.defer("objects._assign_property",
                         std::array{owner, name, passed, store.items(found)[value.is_bound() ? 1 : 2]});
  }
  write_attribute(store, owner, name, value);
  return Value::none();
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
