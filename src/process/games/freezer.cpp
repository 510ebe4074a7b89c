#include "process/games/freezer.h"

#include <algorithm>

#include "base/hash.h"
#include "program/containers/arrays.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/library/library.h"
#include "program/undecided/linear.h"
#include "program/values/errors.h"
#include "program/values/records.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// A variable may lead back to itself.
constexpr int kDeepestVariable = 5;

bool is_callable(Value value) {
  return value.is(Type::function) || value.is(Type::builtin) || value.is(Type::method) ||
         value.is(Type::user_class);
}

void drop_zero_counts(Values& entries) {
  Values kept;
  for (size_t key = 0; key < entries.size(); key += 2) {
    if (entries[key + 1] != kZero) kept.insert(kept.end(), {entries[key], entries[key + 1]});
  }
  entries = std::move(kept);
}

// In runs of `width` items.
void sort_items(Store& store, Values& items, size_t width) {
  std::vector<Values> runs;
  for (size_t first = 0; first < items.size(); first += width)
    runs.emplace_back(&items[first], &items[first] + width);
  std::ranges::stable_sort(
      runs, [&](const Values& a, const Values& b) { return ascending_order(store, a[0], b[0]) < 0; });
  for (size_t run = 0; run < runs.size(); ++run) std::ranges::copy(runs[run], &items[run * width]);
}

}  // namespace

Value Freezer::freeze_at(Value value, int depth, uint64_t path) {
  if (value.is_small()) return value;
  const bool compares = purpose_ == Purpose::comparing;
  value = bare(store_, compares ? plain_of(store_, value) : value);
  if (value.is(Type::linear)) return blank_for(value);
  if (is_callable(value)) return name_of(value);
  if (value.is(Type::real) && compares) {
    throw unsupported("showing a player a real number, whose bounds cannot prove it equal to another")
        .help("round it first");
  }

  if (!value.is_bound() || (!value.is_object() && !value.is_constant())) return kBlank;
  if (!value.is_object() || (!value.is_on_heap() && value.is(Type::range)))
    return compares ? store_.key(value) : value;
  if (compares) return freeze_object(value, depth, path);
  if (!value.is_on_heap() && !value.is(Type::tuple)) return value;
  if (depth > kDeepestVariable) return kBlank;
  return store_.is_fixed(value) && depth == 0 ? freeze_shared(value) : freeze_object(value, depth, path);
}

Value Freezer::freeze_shared(Value value) {
  const auto [entry, is_new] = shared_.try_emplace(value.bits());
  if (is_new) entry->second = {freeze_object(value, 0, 1), findings_};
  findings_ = entry->second.second;
  return entry->second.first;
}

Value Freezer::freeze_object(Value value, int depth, uint64_t path) {
  expect_shallow(depth);
  if (depth > 1) store_.budget().poll();
  if (value.is(Type::array)) value = bare_list_of(store_, value);
  if (value.is(Type::view)) {
    const bool is_set_like = purpose_ == Purpose::comparing && store_.object(value).flavor != Flavor::values;
    value = store_.allocate(is_set_like ? Type::set : Type::list, elements(store_, value));
  }

  const Object& object = store_.object(value);
  const bool is_unordered = value.is(Type::list) && (object.scrambled || (blurs_ && object.tag != 0));
  if (is_unordered || value.is(Type::history)) {
    findings_.shape += mix(path, is_unordered ? 0 : object.tag) | 1;
    findings_.has_blurred |= object.items.size() > 1;
  }

  Values items = object.items;
  for (size_t place = 0; place < items.size(); ++place)
    items[place] = freeze_at(items[place], depth + 1, mix(path, place));
  const bool has_keys = value.is(Type::dict) || value.is(Type::instance);
  if (object.flavor == Flavor::counter && purpose_ == Purpose::comparing) drop_zero_counts(items);
  if (is_unordered || value.is_set() || (has_keys && object.flavor != Flavor::ordered_dict))
    sort_items(store_, items, has_keys ? 2 : 1);

  if (value.is(Type::instance))
    items.insert(items.end(), {store_.string("__class__"), name_of(object.extra)});

  // Only a set and a frozenset can be equal though their types differ.
  const Type type = value.is_set() && purpose_ == Purpose::comparing ? Type::set : value.type();
  if (purpose_ == Purpose::comparing) {
    items.insert(items.end(),
                 {Value::small(static_cast<int>(type)), Value::small(type == Type::record ? object.tag : 0)});
    return store_.tuple(items);
  }
  if (type == Type::instance) return store_.constant(Type::dict, items, kInstance);
  return store_.constant(has_keys || type == Type::list || value.is_set() ? type : Type::tuple, items);
}

// What a function has captured is not shown, and nor is a method's receiver: that may be the whole game.
Value Freezer::name_of(Value callable) {
  findings_.has_object = true;
  if (callable.is(Type::method)) return freeze_at(store_.items(callable)[0], 1, 0);

  if (callable.is(Type::builtin))
    return purpose_ == Purpose::comparing ? callable
                                          : store_.string(builtin_table()[callable.payload()].short_name());

  const bool is_class = callable.is(Type::user_class);
  const uint32_t code = is_class ? 0 : store_.object(callable).tag;
  const Value name = is_class ? store_.items(store_.items(callable)[1])[0]
                              : store_.string(machine_.program().code(code).name);
  return purpose_ == Purpose::comparing ? store_.constant(Type::module, std::array{name}, code) : name;
}

Value Freezer::blank_for(Value linear) {
  findings_.has_counter = true;
  for (const int side : {1, -1}) {
    if (linear_bound(store_, machine_.runtime().guesses, linear, side)) return Value::infinity(side);
  }
  return kBlank;
}

}  // namespace statesum
