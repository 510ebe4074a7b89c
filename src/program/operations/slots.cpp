#include "program/operations/slots.h"

#include <algorithm>

#include "program/containers/sequences.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// Throws unless the list is indexed by such tokens already, or may be from now on.
void expect_slots(Runtime& runtime, Value list, Value token) {
  const Value domain = domain_of(token);
  const Object& object = runtime.store.object(list);
  if (object.extra == domain) return;

  const Values& bounds = runtime.store.items(domain);
  const bool fits = domain.is(Type::range) && std::ranges::all_of(bounds, &Value::is_small) &&
                    bounds[2] == kOne && bounds[0].as_small() >= 0 &&
                    bounds[1].as_small() <= std::ssize(object.items);
  if (!fits || !runtime.guesses.is_bold() || !runtime.shortcuts.has(Shortcut::orders) ||
      object.items.size() >= size_t{1} << kTokenSerialBits)
    reject_token(token);

  Value first = object.items[0];
  if (first.is(Type::linear)) runtime.settle(first, Need::identity);
  if (!first.is_constant() || std::ranges::count(object.items, first) != std::ssize(object.items))
    reject_token(token);
}

}  // namespace

Value read_slot(Runtime& runtime, Value list, Value token) {
  expect_slots(runtime, list, token);
  return runtime.store.items(list)[serial_of_token(token)];
}

void write_slot(Runtime& runtime, Value list, Value token, Value item) {
  Store& store = runtime.store;
  expect_slots(runtime, list, token);
  if (!item.is_bound() || !item.is_constant()) reject_token(token);

  if (store.object(list).extra != domain_of(token)) {
    if (runtime.guesses.ordered_lists.contains(runtime.site) || slots_of(store, domain_of(token)) != nullptr)
      reject_token(token);
    Object& object = store.edit(list);
    object.extra = domain_of(token);
    object.scrambled = true;
    object.tag = runtime.site;
  }
  store.heap_object(list.payload()).items[serial_of_token(token)] = item;
}

const Values* slots_of(Store& store, Value domain) {
  for (uint32_t index = store.base_size(); index < store.heap_size(); ++index) {
    const Object& object = store.heap_object(index);
    if (is_indexed_by_tokens(object) && object.extra == domain) return &object.items;
  }
  return nullptr;
}

void rename_slots(Store& store, Object& list, std::span<const uint32_t> numbers) {
  const auto size = static_cast<size_t>(length(store, list.extra));
  Values named(numbers.size() - std::ranges::count(numbers, 0));
  Values others;
  for (size_t serial = 0; serial < size; ++serial) {
    const bool is_live = serial < numbers.size() && numbers[serial] != 0;
    (is_live ? named[numbers[serial] - 1] : others.emplace_back()) = list.items[serial];
  }
  std::ranges::sort(others, {}, &Value::bits);
  std::ranges::copy(others, std::ranges::copy(named, list.items.begin()).out);
}

}  // namespace statesum
