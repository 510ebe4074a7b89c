// What the prelude and the compiler need for classes, arrays and exceptions.
#include "program/objects.h"

#include "program/builtins.h"
#include "program/errors.h"
#include "program/operators.h"
#include "program/printing.h"
#include "program/tokens.h"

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

// One of Python's operators, by its sign. Where numpy's integers would wrap round, it refuses.
Value apply_sign(const Call& call) {
  const std::string_view sign = call.store.text(call[0]);
  for (uint8_t index = 0; index <= static_cast<uint8_t>(Comparison::not_equal); ++index) {
    if (symbol(Comparison{index}) == sign)
      return apply_comparison(call.runtime, Comparison{index}, call[1], call[2]);
  }

  uint8_t index = 0;
  while (symbol(Operator{index}) != sign) ++index;
  try {
    const Value result = apply_binary(call.runtime, Operator{index}, call[1], call[2]);
    if (result.is(Type::big_integer) && call[3] == Value::boolean(true))
      throw unsupported("integers this large in an array, where numpy may wrap them round");
    return result;
  } catch (Failure& failure) {
    // numpy gives a warning and goes on.
    failure.catchable_as("");
    throw;
  }
}

Value is_whole_number(const Call& call) {
  if (is_token(call[0])) reject_token(call[0]);
  return Value::boolean(call[0].is_integer());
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

      {"builtins._array", "list:nothing dtype range?",
       [](const Call& call) {
         return with_extra(call.store, Type::array, std::array{call[0], call.get_or(2, Value::none())},
                           call[1]);
       }},
      {"builtins._apply", "sign left:nothing right:nothing may_wrap", apply_sign},
      {"builtins._is_whole", "value", is_whole_number},
      {"ndarray._items", "self:nothing", [](const Call& call) { return list_of_array(call.store, call[0]); }},
      {"ndarray._base", "self:nothing", [](const Call& call) { return call.store.items(call[0])[0]; }},
      {"ndarray._range", "self:nothing", [](const Call& call) { return call.store.items(call[0])[1]; }},
      {"ndarray._dtype", "self:nothing", [](const Call& call) { return call.store.object(call[0]).extra; }},
  };
}

}  // namespace statesum
