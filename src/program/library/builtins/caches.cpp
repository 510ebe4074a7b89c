// What prelude/functools.py needs for a cache.
#include <algorithm>

#include "base/collections.h"
#include "program/containers/attributes.h"
#include "program/containers/call_tables.h"
#include "program/library/builtins/groups.h"
#include "program/operations/shared_caches.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

// Python weighs each run that misses the cache, so a call that weighs cannot be shared either.
Value touches(const Call& call) {
  return Value::small(call.runtime.seen.varying_touches + call.runtime.seen.weighings);
}

CachedCall cached_call(const Call& call) {
  return {.function = call[0],
          .key = call[1],
          .most_entries = call[2].is_small() ? call[2].as_small() : INT64_MAX,
          .entries_in_state = call[3].as_small()};
}

Value recall(const Call& call) {
  return call.runtime.caches.recall(cached_call(call)).value_or(kNothingYet);
}

Value share(const Call& call) {
  CachedCall cached = cached_call(call);
  cached.result = call[4];
  cached.has_touched_state = call[5] != touches(call);
  return Value::boolean(call.runtime.caches.share(cached));
}

Value make_table(const Call& call) {
  if (!call.runtime.shortcuts.has(Shortcut::call_tables)) return Value::none();
  return call.store.allocate(Type::call_table, empty_call_table(call[0], call[1]));
}

// From now on the machine looks in the table before it enters the closure; see Machine::call_by_table.
Value attach_table(const Call& call) {
  call.store.edit(call[0]).extra = call[1];
  return Value::none();
}

// A tuple that was built from undecided values stays on the heap once they are settled.
Value as_constant(Store& store, Value value) {
  if (value.is_constant() || !value.is(Type::tuple)) return value;
  const Values items =
      mapped(Values(store.items(value)), [&](Value item) { return as_constant(store, item); });
  return std::ranges::all_of(items, &Value::is_constant) ? store.constant(Type::tuple, items) : value;
}

// For a call that the machine has not looked up, though its arguments may equal those of an entry.
Value look_up(const Call& call) {
  Store& store = call.store;
  const Values arguments =
      mapped(Values(store.items(call[1])), [&](Value each) { return as_constant(store, each); });
  if (!suits_call_table(store.items(call[0]), arguments)) return kNothingYet;
  if (!std::ranges::all_of(arguments, &Value::is_constant)) {
    if (may_hold_instances(store, call[1]))
      throw unsupported("a cached function that is given both plain values and instances");
    return kNothingYet;
  }

  Values key = arguments;
  for (Value& part : key) part = store.key(part);
  const bool is_told_apart = key.size() == 1 && key[0] != arguments[0] && !key[0].is_object();
  const Value result = is_told_apart ? Value() : find_call(store.items(call[0]), key);
  return result.is_bound() ? result : kNothingYet;
}

// The arguments are the table, the result, the size of the key, and the key.
Value keep_result(const Call& call) {
  const ValueSpan key = call.arguments.subspan(3, call[2].as_small());
  ++call.runtime.seen.varying_touches;

  // Whether a lone argument is numpy's decides which entry it has.
  if (call.store.scalar_guesses().has_scalars()) call.store.scalar_guesses().note_telling_use();
  add_call(call.store.edit(call[0]).items, key, call[1], call.store.budget());
  return call[1];
}

}  // namespace

Builtins cache_builtins() {
  return {
      {"functools._recall", "function:identity key most kept", recall},
      {"functools._share", "function:identity key most kept result:nothing touches", share},
      {"functools._touches", "", touches},
      {"functools._touch", "",
       [](const Call& call) { return Value::small(++call.runtime.seen.varying_touches); }},

      {"functools._table", "function:nothing kept:nothing", make_table},
      {"functools._attach", "cached:nothing table:nothing", attach_table},
      {"functools._has_entries", "table:nothing",
       [](const Call& call) { return Value::boolean(call.store.items(call[0])[kEntriesPlace] != kZero); }},
      {"functools._look_up", "table:nothing arguments", look_up},
      {"functools._keep", "*parts:nothing", keep_result},
  };
}

}  // namespace statesum
