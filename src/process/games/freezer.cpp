#include "process/games/freezer.h"

#include <algorithm>

#include "base/hash.h"
#include "program/containers/arrays.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/undecided/linear.h"
#include "program/values/errors.h"
#include "program/values/scalars.h"

namespace statesum {
namespace {

// A variable may lead back to itself.
constexpr int kDeepestVariable = 5;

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
  value = bare(store_, value);
  if (value.is(Type::linear)) return blank_for(value);
  if (value.is(Type::function) || value.is(Type::method) || value.is(Type::user_class)) return name_of(value);
  if (value.is(Type::real) && purpose_ == Purpose::comparing) {
    throw unsupported("showing a player a real number, whose bounds cannot prove it equal to another")
        .help("round it first");
  }
  if (!value.is_bound() || (!value.is_object() && !value.is_constant())) return kBlank;
  if (purpose_ == Purpose::comparing && !value.is_object()) return store_.key(value);
  if (!value.is_on_heap() && purpose_ != Purpose::comparing) return value;
  if (!value.is_on_heap() && (value.is(Type::range) || value.is(Type::record))) return store_.key(value);

  if (purpose_ == Purpose::showing && depth > kDeepestVariable) return kBlank;
  if (purpose_ != Purpose::showing || depth > 0 || !store_.is_frozen(value))
    return freeze_object(value, depth, path);
  const auto [entry, is_new] = shared_.try_emplace(value.bits());
  if (is_new) entry->second = {freeze_object(value, depth, path), findings_};
  findings_ = entry->second.second;
  return entry->second.first;
}

Value Freezer::freeze_object(Value value, int depth, uint64_t path) {
  expect_shallow(depth);
  if (depth > 1) store_.budget().poll();
  if (value.is(Type::array)) value = bare_list_of(store_, value);
  if (value.is(Type::view)) value = store_.list(elements(store_, value));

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
  if (is_unordered || has_keys) sort_items(store_, items, has_keys ? 2 : 1);

  if (value.is(Type::instance)) {
    findings_.has_object = true;
    if (purpose_ == Purpose::comparing) items.insert(items.end(), {kBlank, name_of(object.extra)});
    return store_.constant(Type::dict, items, kInstance);
  }
  if (value.is_set())
    return store_.constant(purpose_ == Purpose::comparing ? Type::frozenset : value.type(), items);
  return store_.constant(has_keys || value.is(Type::list) ? value.type() : Type::tuple, items);
}

// What a function has captured is not shown.
Value Freezer::name_of(Value callable) {
  findings_.has_object = true;
  if (callable.is(Type::method)) return freeze_at(store_.items(callable)[0], 1, 0);
  const Object& object = store_.object(callable);
  const Value name =
      callable.is(Type::user_class) ? object.extra : store_.string(machine_.program().code(object.tag).name);
  return purpose_ == Purpose::comparing ? store_.constant(Type::module, std::array{name}, object.tag) : name;
}

Value Freezer::blank_for(Value linear) {
  findings_.has_counter = true;
  for (const int side : {1, -1}) {
    if (linear_bound(store_, machine_.runtime().guesses, linear, side)) return Value::infinity(side);
  }
  return kBlank;
}

}  // namespace statesum
