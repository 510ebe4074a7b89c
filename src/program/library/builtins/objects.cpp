// What the prelude and the compiler need for classes, arrays and exceptions.

#include "program/containers/attributes.h"
#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/values/errors.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

Value with_extra(Store& store, Type type, ValueSpan items, Value extra) {
  const Value object = store.allocate(type, items);
  store.edit(object).extra = extra;
  return object;
}

template <MethodTag kTag>
Value decorated(const Call& call) {
  return call.store.immutable(Type::method, std::array{call[0], Value::none()}, kTag);
}

// The function that the instance's class has under that name, or None.
Value special_method(const Call& call) {
  if (!call[0].is(Type::instance)) return Value::none();
  return find_attribute(call.store, call.store.object(call[0]).extra, call[1]).value_or(Value::none());
}

Value raise_again(const Call& call) {
  if (!call[0].is(Type::exception))
    throw unsupported(fmt::format("raising {}", described(call.store, call[0])));
  const Values& parts = call.store.items(call[0]);
  throw Failure(fault(std::string(call.store.text(parts[1]))).catchable_as(call.store.text(parts[0])));
}

}  // namespace

Builtins object_builtins() {
  return {
      {"objects._class", "name",
       [](const Call& call) { return with_extra(call.store, Type::user_class, {}, call[0]); }},
      {"objects._new", "class:nothing",
       [](const Call& call) { return with_extra(call.store, Type::instance, {}, call[0]); }},
      {"objects._special", "value:nothing name", special_method},
      {"builtins.staticmethod", "function:nothing", decorated<kStaticMethod>},
      {"builtins.classmethod", "function:nothing", decorated<kClassMethod>},
      {"builtins.property", "function:nothing", decorated<kProperty>},

      {"builtins._raise_again", "exception", raise_again},
  };
}

}  // namespace statesum
