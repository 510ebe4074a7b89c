// Sets, dicts, Counter and defaultdict. "frozenset" has the methods that it shares with sets.
#include "program/containers/attributes.h"
#include "program/containers/indexing.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/operations/operators.h"
#include "program/values/orders.h"
#include "program/values/printing.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// A method may also be called through its type, as `set.add(x, 1)`, with any receiver.
Value receiver(const Call& call, Type type) {
  if (call[0].is(type) || (type == Type::frozenset && call[0].is_set())) return call[0];
  throw type_error("this method does not apply to {}", described(call.store, call[0]));
}

template <Type kType>
Value set_of(const Call& call) {
  return make_set(call.store, kType, call[0].is_bound() ? elements(call.store, call[0]) : Values());
}

template <Operator kOperation>
Value combined(const Call& call) {
  Value result = make_set(call.store, receiver(call, Type::frozenset).type(), call.store.items(call[0]));
  for (const Value other : call.arguments.subspan(1)) {
    result = make_set(call.store, call[0].type(), combine_sets(call.store, kOperation, result, other));
  }
  return result;
}

template <Operator kOperation>
Value combine_in_place(const Call& call) {
  const Value result = combined<kOperation>(call);
  const Values& members = call.store.items(result);
  edit_members(call.store, receiver(call, Type::set), members.size()).items = members;
  return Value::none();
}

template <Comparison kComparison>
Value compare_with(const Call& call) {
  const Value other = make_set(call.store, Type::set, elements(call.store, call[1]));
  return Value::boolean(compare(call.store, kComparison, call[0], other));
}

Value is_disjoint(const Call& call) {
  return Value::boolean(combine_sets(call.store, Operator::bit_and, call[0], call[1]).empty());
}

template <bool kMustBeThere>
Value discard(const Call& call) {
  if (!set_discard(call.store, receiver(call, Type::set), call[1]) && kMustBeThere)
    throw key_error(call.store, call[1]);
  return Value::none();
}

Value pop_smallest(const Call& call) {
  expect_no_token_order(call.store, call[0]);
  Values& items = call.store.edit_keys(receiver(call, Type::set)).items;
  if (items.empty()) throw raised("KeyError", "pop from an empty set");
  const Value item = items.front();
  items.erase(items.begin());
  return item;
}

template <Type kType>
Value clear(const Call& call) {
  call.store.edit_keys(receiver(call, kType)).items.clear();
  return Value::none();
}

template <Flavor kFlavor>
Value view(const Call& call) {
  return call.store.allocate(Type::view, std::array{receiver(call, Type::dict)}, kFlavor);
}

Value get(const Call& call) {
  return dict_get(call.store, receiver(call, Type::dict), call[1]).value_or(call.get_or(2, Value::none()));
}

Value set_default(const Call& call) {
  const Value value = get(call);
  if (!dict_get(call.store, call[0], call[1])) dict_set(call.store, call[0], call[1], value);
  return value;
}

Value pop_key(const Call& call) {
  const Value value = dict_remove(call.store, receiver(call, Type::dict), call[1]).value_or(call[2]);
  if (!value.is_bound()) throw key_error(call.store, call[1]);
  return value;
}

Value pop_last_entry(const Call& call) {
  Values& items = call.store.edit_keys(receiver(call, Type::dict)).items;
  if (items.empty()) throw raised("KeyError", "popitem() from an empty dict");
  const Value entry = call.store.tuple(ValueSpan(items).last(2));
  items.resize(items.size() - 2);
  return entry;
}

// Tallies an iterable. If its order is forgotten, so is that of the keys.
Value tally(const Call& call) {
  expect_no_token_order(call.store, call[0]);
  const Value counter = call.store.allocate(Type::dict, {}, Flavor::counter);
  for (const Value item : elements(call.store, call[0])) {
    dict_set(call.store, counter, item,
             Value::small(dict_get(call.store, counter, item).value_or(Value::small(0)).as_small() + 1));
  }
  if (length(call.store, counter) > 1) inherit_scrambling(call.store, counter, call[0]);
  return counter;
}

Value empty_default_dict(const Call& call) {
  if (call.has(0) && type_name(call.store, call[0]) != "function" && !has_attributes(call[0])) {
    throw type_error("defaultdict() takes a function such as int or list, not {}",
                     described(call.store, call[0]));
  }
  const Value dict = call.store.allocate(Type::dict, {}, Flavor::default_dict);
  call.store.edit(dict).extra = call[0];
  return dict;
}

}  // namespace

Builtins mapping_builtins() {
  return {
      {"builtins.set", "iterable?:members", set_of<Type::set>},
      {"builtins.frozenset", "iterable?:members", set_of<Type::frozenset>},

      {"frozenset.copy", "self", combined<Operator::bit_or>},
      {"frozenset.union", "self *others:members", combined<Operator::bit_or>},
      {"frozenset.intersection", "self *others:members", combined<Operator::bit_and>, false,
       "sets._intersection"},
      {"frozenset.difference", "self *others:members", combined<Operator::subtract>},
      {"frozenset.symmetric_difference", "self other:members", combined<Operator::bit_xor>},
      {"frozenset.issubset", "self other:members", compare_with<Comparison::less_equal>},
      {"frozenset.issuperset", "self other:members", compare_with<Comparison::greater_equal>, false,
       "sets._is_superset"},
      {"frozenset.isdisjoint", "self other:members", is_disjoint, false, "sets._is_disjoint"},

      {"set.union", "self *others:members", combined<Operator::bit_or>},
      {"set.intersection", "self *others:members", combined<Operator::bit_and>, false, "sets._intersection"},
      {"set.update", "self *others:members", combine_in_place<Operator::bit_or>, false, "sets._update"},
      {"set.intersection_update", "self *others:members", combine_in_place<Operator::bit_and>, false,
       "sets._intersection_update"},
      {"set.difference_update", "self *others:members", combine_in_place<Operator::subtract>, false,
       "sets._difference_update"},
      {"set.symmetric_difference_update", "self other:members", combine_in_place<Operator::bit_xor>},
      {"set.add", "self item",
       [](const Call& call) { return add_item(call.runtime, receiver(call, Type::set), call[1]); },
       kTakesNumpy},
      {"set.remove", "self item", discard<true>},
      {"set.discard", "self item", discard<false>},
      {"set.pop", "self", pop_smallest},
      {"set.clear", "self", clear<Type::set>},

      {"dict.keys", "self:identity", view<Flavor::keys>},
      {"dict.values", "self:identity", view<Flavor::values>},
      {"dict.items", "self:identity", view<Flavor::items>},
      {"dict.get", "self:identity key default?:nothing", get},
      {"dict.setdefault", "self:identity key default?:nothing", set_default, kTakesNumpy},
      {"dict.pop", "self:identity key default?:nothing", pop_key},
      {"dict.popitem", "self:positions", pop_last_entry},
      {"dict.clear", "self:identity", clear<Type::dict>},
      {"dict.copy", "self:identity",
       [](const Call& call) { return shallow_copy(call.store, receiver(call, Type::dict)); }},
      {"dict._merge", "self:identity source:identity",
       [](const Call& call) { return add_all_items(call.runtime, call[0], call[1]); }},
      {"dict view.isdisjoint", "self:members other:members", is_disjoint, false, "sets._is_disjoint"},

      {"collections._empty_ordered_dict", "",
       [](const Call& call) { return call.store.allocate(Type::dict, {}, Flavor::ordered_dict); }},
      {"collections._tally", "iterable:members", tally},
      {"collections._empty_default_dict", "factory:identity", empty_default_dict},
  };
}

}  // namespace statesum
