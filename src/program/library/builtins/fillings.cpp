// What the loops that the optimizer writes need of the machine; see optimizer/filled_lists.h.

#include <algorithm>

#include "program/containers/arrays.h"
#include "program/library/builtins/groups.h"
#include "program/operations/operators.h"
#include "program/undecided/open_length.h"
#include "program/values/ranges.h"

namespace statesum {
namespace {

// At least 1, at every length if it depends on one.
bool is_count(Runtime& runtime, Value value) {
  if (!is_affine_in_length(runtime.store, value)) return value.is_small() && value.as_small() > 0;
  return std::ranges::all_of(runtime.store.items(value), &Value::is_integer) &&
         compare_lengths(runtime, value, kZero) > 0;
}

// The count of a repetition as a product: the part that is made now, and the part that is put off.
Value now_and_later(const Call& call) {
  return is_count(call.runtime, call[0]) ? call.store.pair(kOne, call[0]) : call.store.pair(call[0], kOne);
}

// The list of a list, or of an array that is no view. Anything else is given back.
Value list_within(const Store& store, Value value) {
  return value.is(Type::array) && store.items(value)[1].is(Type::none) ? store.items(value)[0] : value;
}

// The same list, or for a dtype an array of it.
Value with_dtype(Store& store, Value list, Value dtype) {
  return dtype.is(Type::none) || list.is(Type::unknown) ? list : make_array(store, list, dtype);
}

Value dtype_or_none(const Store& store, Value value) {
  return value.is(Type::array) ? store.object(value).extra : Value::none();
}

// Whether a loop over the source has an index for each of that many items. Without `first` its items are the
// indexes.
bool covers(Runtime& runtime, Value source, Value first, Value size) {
  Store& store = runtime.store;
  if (!source.is(Type::range) || store.items(source)[2] != kOne) return false;
  if ((first.is(Type::none) ? store.items(source)[0] : first) != kZero) return false;
  return size == (is_open_range(source) ? size_of_open_range(runtime, source) : range_length(store, source));
}

// The one item that the list has, however often, with the dtype. None unless the loop covers it.
Value blank_of(const Call& call) {
  Store& store = call.store;
  const Value list = list_within(store, call[0]);
  if (!list.is(Type::list) || store.items(list).empty()) return Value::none();

  const Values& items = store.items(list);
  if (!items[0].is_constant() || std::ranges::count(items, items[0]) != std::ssize(items))
    return Value::none();
  const Value size = apply_binary(call.runtime, Operator::multiply, Value::small(std::ssize(items)), call[1]);
  return covers(call.runtime, call[2], call[3], size) ? store.pair(items[0], dtype_or_none(store, call[0]))
                                                      : Value::none();
}

Value repeated(const Call& call) {
  if (call[1] == kOne) return call[0];
  const Value list =
      apply_binary(call.runtime, Operator::multiply, list_within(call.store, call[0]), call[1]);
  return is_signal(list) ? list : with_dtype(call.store, list, dtype_or_none(call.store, call[0]));
}

Value one_blank(const Call& call) {
  const Values& blank = call.store.items(call[0]);
  return with_dtype(call.store, call.store.list({blank.data(), 1}), blank[1]);
}

Value append_blank(const Call& call) {
  return add_item(call.runtime, call[0], call.store.items(list_within(call.store, call[1]))[0]);
}

Value as_filled(const Call& call) {
  return with_dtype(call.store, call[0], call.store.items(call[1])[1]);
}

}  // namespace

Builtins filling_builtins() {
  return {
      {"builtins._is_count", "value:nothing",
       [](const Call& call) { return Value::boolean(is_count(call.runtime, call[0])); }},
      {"builtins._now_and_later", "count:nothing", now_and_later},
      {"builtins._blank_of", "list?:nothing times?:nothing source:nothing first?:nothing", blank_of},
      {"builtins._repeated", "list?:nothing times?:nothing", repeated},
      {"builtins._one_blank", "blank", one_blank},
      {"builtins._append_blank", "list:nothing item:nothing", append_blank},
      {"builtins._as_filled", "list:nothing blank", as_filled},
  };
}

}  // namespace statesum
