// What the prelude and the compiler need for classes, records and exceptions.
#include <algorithm>
#include <unordered_map>

#include "program/containers/attributes.h"
#include "program/containers/sequences.h"
#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/operations/operators.h"
#include "program/operations/special_methods.h"
#include "program/values/card_handles.h"
#include "program/values/errors.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

// Of all that is undecided, only a card can stand for an instance.
template <Value (*kRun)(const Call&)>
Value face_up(const Call& call) {
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    if (call[index].is(Type::card) && !call.settle(index, Need::identity)) return call.runtime.wait();
  }
  return kRun(call);
}

Value new_instance(const Call& call) {
  const Value instance = call.store.allocate(Type::instance);
  call.store.edit(instance).extra = call[0];
  return instance;
}

template <MethodTag kTag>
Value decorated(const Call& call) {
  Values parts(call.arguments.begin(), call.arguments.end());
  std::ranges::replace(parts, Value(), Value::none());
  return call.store.immutable(Type::method, parts, kTag);
}

bool is_abstract(const Store& store, Value member) {
  const uint32_t tag = method_tag(store, member);
  return tag == kAbstractMethod || (tag != 0 && std::ranges::any_of(store.items(member), [&](Value part) {
                                      return is_abstract(store, part);
                                    }));
}

// What the instance's class has under that name, or None.
Value special_method(const Call& call) {
  return is_instance(call[0]) ? class_attribute(call.store, call[0], call[1]).value_or(Value::none())
                              : Value::none();
}

// A value that is kNothingYet is left out.
Value fill(const Call& call) {
  const Values& names = call.store.items(call[1]);
  for (size_t index = 0; index < names.size(); ++index) {
    const Value value = call.store.items(call[2])[index];
    if (value != kNothingYet) write_attribute(call.store, call[0], names[index], value);
  }
  return Value::none();
}

Value own_names(const Call& call) {
  const Values& items = call.store.items(call[0]);
  Values names;
  for (size_t place = 0; place < items.size(); place += 2) {
    if (items[place].is(Type::string)) names.push_back(items[place]);
  }
  return call.store.tuple(names);
}

// Registers the class, and gives the shape of its records.
Value new_shape(const Call& call) {
  Store& store = call.store;
  Values classes = store.items(store.host().record_classes());
  const Value number = Value::small(std::ssize(classes));
  classes.push_back(call[0]);
  store.host().set_record_classes(store.tuple(classes));
  return store.tuple(std::array{number, call[1], call[2], store.string(class_name(store, call[0])), call[3]});
}

Value plain(const Call& call) {
  return plain_of(call.store, call[0]);
}

Value has_plain(const Call& call) {
  return Value::boolean(plain(call) != call[0]);
}

Value is_record(const Call& call) {
  return Value::boolean(call[0].is(Type::record));
}

Value is_same_object(const Call& call) {
  return Value::boolean(call[0].is_on_heap() && call[0] == call[1]);
}

Value make_record(Store& store, Value shape, ValueSpan items) {
  return store.immutable(Type::record, items, static_cast<uint32_t>(shape.payload()));
}

// An instance that has other attributes than its fields stays as it is.
Value seal(const Call& call) {
  Values items;
  for (const Value name : call.store.items(call.store.items(call[1]).back())) {
    const std::optional<Value> field = own_attribute(call.store, call[0], name);
    if (!field) return call[0];
    items.push_back(*field);
  }
  return call.store.items(call[0]).size() == 2 * items.size() ? make_record(call.store, call[1], items)
                                                              : call[0];
}

Value apply_symbol(const Call& call) {
  const std::string_view sign = call.store.text(call[0]);
  if (const Comparison comparison = comparison_spelled(sign); comparison <= Comparison::not_equal)
    return apply_comparison(call.runtime, comparison, call[1], call[2]);
  return apply_binary(call.runtime, operator_spelled(sign), call[1], call[2]);
}

class DeepCopier {
 public:
  explicit DeepCopier(Store& store) : store_(store) {}

  Value copy(Value value, int depth) {
    if (value.is(Type::card) && std::ranges::any_of(store_.items(pool_of(value)), &Value::is_on_heap)) {
      face_down_ = value;
      return value;
    }
    if (value.is_constant()) expect_no_generator(value);
    if (!value.is_on_heap() || value.is(Type::function) || value.is(Type::user_class) ||
        value.is(Type::uniform) || value.is(Type::numeral))
      return value;
    if (const auto known = copies_.find(value.bits()); known != copies_.end()) return known->second;
    expect_shallow(depth);
    expect_copyable(value);

    const Value result = copies_[value.bits()] = shallow_copy(store_, value);
    // Arrays that are views of the same numbers come apart.
    DeepCopier apart(store_);
    for (Value& item : store_.edit(result).items)
      item = (value.is(Type::array) ? apart : *this).copy(item, depth + 1);
    return result;
  }

  // A card that may stand for an object, which cannot be copied until it is known. Unbound if there is none.
  Value face_down() const { return face_down_; }

 private:
  // A random generator is held as a module. Its copy would repeat its draws.
  void expect_no_generator(Value constant) const {
    if (constant.is(Type::module)) throw unsupported("a copy of a random generator, or of a module");
    if (!constant.is(Type::tuple) && !constant.is(Type::record)) return;
    for (const Value item : store_.items(constant)) expect_no_generator(item);
  }

  void expect_copyable(Value value) const {
    if (value.is(Type::iterator) || value.is(Type::view) || value.is(Type::lattice))
      throw unsupported(fmt::format("a deep copy of this {}", type_name(store_, value)));
    for (const std::string_view hook :
         {"__deepcopy__", "__getstate__", "__setstate__", "__reduce__", "__reduce_ex__"}) {
      if (is_instance(value) && class_attribute(store_, value, store_.string(hook)))
        throw unsupported(fmt::format("a copy by way of `{}`", hook));
    }
  }

  Store& store_;
  std::unordered_map<uint64_t, Value> copies_;
  Value face_down_;
};

Value deep_copy(const Call& call) {
  DeepCopier copier(call.store);
  const Value result = copier.copy(call[0], 0);
  Value card = copier.face_down();
  return card.is_bound() && !call.runtime.settle(card, Need::identity) ? call.runtime.wait() : result;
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
      {"classes._new_class", "lineage:nothing",
       [](const Call& call) { return call.store.allocate(Type::user_class, std::array{kLineage, call[0]}); }},
      {"classes._new_shape", "class:nothing kind orders_plainly fields", new_shape},
      {"classes._has_records", "",
       [](const Call& call) {
         return Value::boolean(!call.store.items(call.store.host().record_classes()).empty());
       }},
      {"classes._is_abstract", "member:nothing",
       [](const Call& call) { return Value::boolean(is_abstract(call.store, call[0])); }},
      {"classes._method_tag", "member:nothing",
       [](const Call& call) { return Value::small(method_tag(call.store, call[0])); }},

      {"builtins._new", "class:nothing", new_instance},
      {"builtins._class_of", "owner:nothing", [](const Call& call) { return class_of(call.store, call[0]); }},
      {"builtins._ancestors", "owner:nothing",
       [](const Call& call) { return call.store.tuple(ancestors_of(call.store, call[0])); }},
      {"builtins._class_name", "owner:nothing",
       [](const Call& call) { return call.store.string(class_name(call.store, call[0])); }},
      {"builtins._special", "value:nothing name", face_up<special_method>},
      {"builtins._own", "owner:nothing name default?:nothing",
       [](const Call& call) {
         return own_attribute(call.store, call[0], call[1]).value_or(call.get_or(2, Value::none()));
       }},
      {"builtins._inherited", "owner:nothing name default?:nothing",
       [](const Call& call) {
         return class_attribute(call.store, call[0], call[1]).value_or(call.get_or(2, Value::none()));
       }},
      {"builtins._own_names", "owner:nothing", own_names},
      {"builtins._fill", "owner:nothing names values:nothing", fill},
      {"builtins._put", "owner:nothing name value:nothing",
       [](const Call& call) {
         return assign_attribute(call.runtime, call[0], call[1], call[2] == kNothingYet ? Value() : call[2],
                                 false);
       }},
      {"builtins._no_attribute", "owner:nothing name",
       [](const Call& call) -> Value { throw no_attribute(call.store, call[0], call[1]); }},
      {"builtins._parts", "value:nothing",
       [](const Call& call) { return call.store.tuple(call.store.items(call[0])); }},

      {"builtins._record", "shape items:nothing",
       [](const Call& call) { return make_record(call.store, call[0], call.store.items(call[1])); }},
      {"builtins._seal", "instance:nothing shape", seal},
      {"builtins._plain", "value:nothing", face_up<plain>},
      {"builtins._has_plain", "value:nothing", face_up<has_plain>},
      {"builtins._is_record", "value:nothing", face_up<is_record>},
      {"builtins._is_same_object", "left:nothing right:nothing", face_up<is_same_object>},
      {"builtins._by_sign", "sign left:nothing right:nothing", apply_symbol},
      {"builtins._note_type_use", "",
       [](const Call& call) {
         call.store.scalar_guesses().note_telling_use();
         return Value::none();
       }},

      {"copy._shallow", "value:nothing", [](const Call& call) { return shallow_copy(call.store, call[0]); }},
      {"copy._deep", "value:nothing", deep_copy},

      {"builtins.staticmethod", "function:nothing", decorated<kStaticMethod>},
      {"builtins.classmethod", "function:nothing", decorated<kClassMethod>},
      {"builtins._property", "getter:nothing setter:nothing deleter:nothing", decorated<kProperty>},
      {"builtins._super", "class:nothing receiver:nothing", decorated<kSuper>},
      {"functools.cached_property", "func:nothing", decorated<kCachedProperty>},
      {"abc.abstractmethod", "funcobj:nothing", decorated<kAbstractMethod>},
      {"builtins.NotImplemented", "",
       [](const Call& /*call*/) -> Value { throw type_error("NotImplemented cannot be called"); }},
      {"builtins._raise_again", "exception", raise_again},
  };
}

}  // namespace statesum
