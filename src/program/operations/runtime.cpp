#include "program/operations/runtime.h"

#include <algorithm>

#include <unordered_map>
#include "program/containers/arrays.h"
#include "program/containers/sequences.h"
#include "program/values/errors.h"
#include "program/values/orders.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

bool is_container(Value value) {
  return value.is(Type::list) || value.is(Type::tuple) || value.is(Type::dict) || value.is(Type::deque) ||
         value.is(Type::view) || value.is(Type::slice) || value.is(Type::record);
}

// Whether two items are equal and yet not the same, as True and 1 are.
bool has_unlike_equals(const Store& store, const Values& items) {
  const auto is_disguised = [&](Value item) { return item.is_constant() && store.key(item) != item; };
  if (std::ranges::none_of(items, is_disguised)) return false;

  std::unordered_map<uint64_t, Value> first_by_key;
  return std::ranges::any_of(items, [&](Value item) {
    // A token may stand for any number.
    return is_token(item) || (item.is_constant() &&
                              first_by_key.try_emplace(store.key(item).bits(), item).first->second != item);
  });
}

}  // namespace

Value Runtime::defer(std::string_view function, ValueSpan arguments) {
  pending.deferred_function = function;
  pending.deferred_arguments.assign(arguments.begin(), arguments.end());
  return kDefers;
}

void Runtime::guess_unordered(Value list) {
  Object& object = store.edit(list);
  if (guesses.can_be_withdrawn())
    seen.longest_grown_list = std::max(seen.longest_grown_list, object.items.size() + 1);
  if (object.tag == 0 && shortcuts.has(Shortcut::orders) && !guesses.ordered_lists.contains(site))
    object.tag = site;
}

const Undecided* Runtime::kind_among(ValueSpan values) const {
  for (const Value value : values) {
    if (const Undecided* kind = kind_of(value)) return kind;
  }
  return nullptr;
}

bool Runtime::settle_open(Value& value, Need need) {
  if (const Undecided* kind = kind_of(value)) return kind->settle(*this, value, need);
  if (value.is(Type::scalar)) {
    Value number = store.items(value)[0];
    return settle(number, need);
  }
  if (need <= Need::identity || !value.is_on_heap()) return true;

  if (value.is(Type::array) && need < Need::everything) {
    value = list_of_array(store, value);
    return settle_open(value, need);
  }
  if (need < Need::members) expect_no_token_order(store, value);

  if (need >= Need::items && is_generator(store, value)) {
    pending.generator_to_drain = value;
    return wait_for(kDrains);
  }
  if (need == Need::members && !value.is(Type::iterator)) {
    if (!settle_members(value)) return false;
    // Of equal items, a set keeps the first.
    if (value.is(Type::list) && is_scrambled(store, value) && has_unlike_equals(store, store.items(value)))
      expect_order(store, value);
    return true;
  }

  expect_order(store, value);
  if (need < Need::members) return true;

  // An iterator's source stands for what it has left.
  if (value.is(Type::iterator) && !store.items(value).empty())
    return settle_contents(store.items(value)[0], 0);
  return settle_contents(value, 0);
}

bool Runtime::settle_contents(Value value, int depth, bool counters_may_stay) {
  if (!value.is_on_heap())
    return (counters_may_stay && value.is(Type::linear)) || settle(value, Need::identity);
  if (const Undecided* kind = kind_of(value)) return kind->settle(*this, value, Need::everything);
  const bool has_contents =
      is_container(value) || value.is(Type::array) || value.is(Type::scalar) || value.is(Type::lattice);
  if (!has_contents || store.is_frozen(value)) return true;

  expect_shallow(depth);
  expect_order(store, value);
  if (depth > 2) store.budget().poll();
  return std::ranges::all_of(store.items(value), [&](Value item) {
    return item.is_small() || settle_contents(item, depth + 1, counters_may_stay);
  });
}

bool Runtime::settle_members(Value& value) {
  if (!is_container(value) || store.is_frozen(value)) return true;

  const Values& items = holder_of_order(store, value).items;
  const Undecided* asked = nullptr;
  for (const Value item : items) {
    const Undecided* kind = kind_of(item);
    if (kind == nullptr || std::exchange(asked, kind) == kind) continue;
    if (const std::optional<bool> is_ready = kind->settle_together(*this, value)) return *is_ready;
  }
  return std::ranges::all_of(items, [&](Value item) { return settle_item(item); });
}

}  // namespace statesum
