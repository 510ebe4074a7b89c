// The methods of lists, deques and tuples. "sequence" has those that lists and deques share.
#include <algorithm>

#include "program/cards/classes.h"
#include "program/containers/attributes.h"
#include "program/containers/indexing.h"
#include "program/containers/sequences.h"
#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/operations/operators.h"
#include "program/values/orders.h"
#include "program/values/printing.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// A method may also be called through its type, as `list.append(x, 1)`, with any receiver.
Values& items_to_change(const Call& call) {
  if (!call[0].is(Type::list) && !call[0].is(Type::deque)) {
    throw type_error("this method does not apply to {}", described(call.store, call[0]));
  }
  return call[0].is(Type::deque) ? call.store.edit_keys(call[0]).items : call.store.edit(call[0]).items;
}

Value take_at(const Call& call, Value index) {
  Values& items = items_to_change(call);
  if (items.empty()) throw raised("IndexError", "pop from an empty {}", type_name(call.store, call[0]));

  const auto place = items.begin() + static_cast<ptrdiff_t>(checked_index(call.store, call[0], index));
  const Value item = *place;
  items.erase(place);
  return item;
}

Value insert(const Call& call) {
  Values& items = items_to_change(call);
  if (call.store.object(call[0]).extra == Value::small(std::ssize(items))) {
    throw raised("IndexError", "the deque is already at its maximum length");
  }
  expect_word(call.store, call[1], "the index");
  call.store.expect_items(static_cast<double>(items.size()) + 1);
  items.insert(items.begin() + resolve_slice(call.store, std::ssize(items), call[1], Value()).start, call[2]);
  return Value::none();
}

Value index_of(const Call& call) {
  const Values items = elements(call.store, call[0]);
  const SliceRange range = resolve_slice(call.store, std::ssize(items), call[2], call[3]);
  for (int64_t i = 0; i < range.count; ++i) {
    if (has_special_methods(items[range[i]]) || has_special_methods(call[1])) {
      if (!call.settle(0, Need::everything)) return call.runtime.wait();
      if (equals(call.store, items[range[i]], call[1])) return Value::small(range[i]);
      continue;
    }

    // Only the cards up to the match are turned.
    const Value same = apply_comparison(call.runtime, Comparison::equal, items[range[i]], call[1]);
    if (same == kDefers) throw NeedsMethod("__eq__");
    if (bare(call.store, same) != Value::boolean(false))
      return is_signal(same) ? same : Value::small(range[i]);
  }
  throw value_error("{} is not in {}", brief(call.store, call[1]), described(call.store, call[0]));
}

Value remove(const Call& call) {
  if (is_scrambled(call.store, call[0]) && !are_ties_alike(call.store, call.store.items(call[0])))
    expect_order(call.store, call[0]);
  std::array arguments = {call[0], call[1], Value(), Value()};
  const Value index = index_of({call.runtime, call.store, arguments});
  if (is_signal(index)) return index;

  Values& items = items_to_change(call);
  items.erase(items.begin() + index.as_small());
  return Value::none();
}

// Of a class of values it only matters whether that is the item.
Value count(const Call& call) {
  Runtime& runtime = call.runtime;
  if (!runtime.gather_members(call.arguments[0])) return runtime.wait();
  const Values items = elements(call.store, call[0]);
  if (!std::ranges::all_of(items, [&](Value item) { return is_alike(item) || runtime.settle_item(item); }))
    return runtime.wait();
  return Value::small(std::ranges::count_if(items, [&](Value item) {
    return is_alike(item) ? class_equals(runtime, item, call[1]) : equals(call.store, item, call[1]);
  }));
}

Value reverse(const Call& call) {
  std::ranges::reverse(items_to_change(call));
  return Value::none();
}

// Gives the list new items in a known order.
Value replace_items(const Call& call) {
  Values items = call.has(1) ? call.store.items(call[1]) : Values();
  items_to_change(call) = std::move(items);
  call.store.edit(call[0]).scrambled = false;
  call.store.edit(call[0]).tag = 0;
  return Value::none();
}

Value deque(const Call& call) {
  if (call.has(1) && expect_word(call.store, call[1], "maxlen") < 0)
    throw value_error("maxlen must not be negative");

  const Value result = call.store.allocate(Type::deque);
  call.store.edit(result).extra = call.has(1) ? call.store.key(call[1]) : Value::none();
  if (call[0].is_bound()) append_items(call.store, result, elements(call.store, call[0]));
  return result;
}

Value append_left(const Call& call) {
  Values& items = items_to_change(call);
  call.store.expect_items(static_cast<double>(items.size()) + 1);
  items.insert(items.begin(), call[1]);

  const Value limit = call.store.object(call[0]).extra;
  if (limit.is_small() && std::ssize(items) > limit.as_small()) items.pop_back();
  return Value::none();
}

Value rotate(const Call& call) {
  const Value steps = call.get_or(1, Value::small(1));
  expect_integer(call.store, steps, "the number of steps");
  if (length(call.store, call[0]) > 1) {
    Values& items = items_to_change(call);
    const Value shift = calculate(call.store, Operator::modulo, steps, Value::small(std::ssize(items)));
    std::ranges::rotate(items, items.end() - shift.as_small());
  }
  return Value::none();
}

}  // namespace

Builtins sequence_builtins() {
  return {
      {"sequence.append", "self:identity item:nothing",
       [](const Call& call) { return add_item(call.runtime, call[0], call[1]); }},
      {"sequence.extend", "self:identity iterable:identity",
       [](const Call& call) { return add_all_items(call.runtime, call[0], call[1]); }},
      {"sequence.insert", "self:positions index item:nothing", insert},
      {"sequence.remove", "self:identity value", remove},
      {"sequence.index", "self:positions value start? stop?", index_of},
      {"sequence.count", "self:identity value", count},
      {"sequence.reverse", "self:identity", reverse},
      {"sequence.copy", "self:identity", [](const Call& call) { return shallow_copy(call.store, call[0]); }},
      {"sequence._replace", "self:identity items?:positions", replace_items},

      {"list.pop", "self:positions index?",
       [](const Call& call) { return take_at(call, call.get_or(1, Value::small(-1))); }},
      {"tuple.index", "self:positions value start? stop?", index_of},
      {"tuple.count", "self:identity value", count},

      {"collections.deque", "iterable?:items maxlen?", deque},
      {"deque.pop", "self:positions", [](const Call& call) { return take_at(call, Value::small(-1)); }},
      {"deque.popleft", "self:positions", [](const Call& call) { return take_at(call, Value::small(0)); }},
      {"deque.appendleft", "self:identity item:nothing", append_left},
      {"deque.rotate", "self:identity n?", rotate},
  };
}

}  // namespace statesum
