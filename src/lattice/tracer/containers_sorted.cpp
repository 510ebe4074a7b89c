// What rests on putting many terms in order; see sortings.h.
#include <algorithm>

#include "lattice/tracer/containers.h"

namespace statesum::lattice {

Value Containers::sorted(Path& path, Value list, bool reverse) {
  std::optional<Record> result = sortings_.sorted(session_.record(path, list), reverse);
  return result ? session_.allocate(path, std::move(*result)) : Value();
}

Value Containers::sorted_by_keys(Path& path, Value items, Value keys, bool reverse) {
  Store& store = session_.store;
  if (terms_.gates == nullptr || !items.is(Type::tuple) || !keys.is(Type::tuple)) return {};
  const auto pair_of = [&](ValueSpan parts) { return store.tuple(parts); };
  const auto is_scalar = [&](Value value) { return is_term(value) || !session_.has_symbols(value); };

  Record pairs;
  std::unordered_map<uint64_t, Value> by_key;
  for (size_t index = 0; index < store.items(items).size(); ++index) {
    const Values parts = {store.items(keys)[index], store.items(items)[index]};
    if (!std::ranges::all_of(parts, is_scalar)) return {};
    pairs.items.push_back(terms_.gates->apply_safe(pair_of, parts, {Recipe::Kind::sorting, 4}));
    for (const Value pair : possible_values(terms_, pairs.items.back())) {
      if (by_key.try_emplace(store.key(store.items(pair)[0]).bits(), pair).first->second != pair) return {};
    }
  }

  std::optional<Record> list = sortings_.sorted(pairs, reverse);
  if (!list) return {};
  for (Value& item : list->items) item = get_item(path, item, kOne);
  return session_.allocate(path, std::move(*list));
}

Value Containers::unsorted(Path& path, Value source) {
  const Record* before = is_object(source) ? sortings_.unsorted(session_.record(path, source)) : nullptr;
  if (before == nullptr) return source;
  Record list = *before;
  list.present.resize(list.size(), kTrue);
  list.is_unordered = true;
  return session_.allocate(path, std::move(list));
}

// Sorted items that are equal are the same, so it does not matter which of them goes.
bool Containers::remove_extreme(Path& path, Value list, Value item) {
  const bool is_largest = terms_.is(item, Term::Kind::maximum);
  if (terms_.gates == nullptr || !session_.holds(path, list, Type::list) ||
      (!is_largest && !terms_.is(item, Term::Kind::minimum)))
    return false;
  const Record& before = session_.record(path, list);
  const auto is_there = [](Value presence) { return presence == kTrue; };
  if (!std::ranges::all_of(before.present, is_there) ||
      !std::ranges::is_permutation(terms_.flatten(item, terms_[item].kind), before.items))
    return false;

  std::optional<Record> after = sortings_.sorted({.items = before.items}, false);
  if (!after) return false;
  after->items.erase(is_largest ? after->items.end() - 1 : after->items.begin());
  after->present.assign(after->size(), kTrue);
  after->is_unordered = after->has_shrunk = true;
  after->layout = before.layout + 1;
  session_.edit(path, list) = std::move(*after);
  return true;
}

Value Containers::most_common(Path& path, Value counter, Value most) {
  const bool has_limit = most.is_small() && most.as_small() >= 0;
  if (terms_.gates == nullptr || !session_.holds(path, counter, Type::dict) || !is_unordered(path, counter) ||
      (!has_limit && !most.is(Type::none)))
    return {};

  // Absent items are sorted last, so the first places have the first that are there.
  const Record dict = session_.record(path, counter);
  Record negatives = {.present = dict.present};
  for (size_t entry = 0; entry < dict.size(); ++entry) {
    if (terms_.sorts(dict.items[2 * entry + 1]) != kNumber) return {};
    negatives.items.push_back(terms_.product(dict.items[2 * entry + 1], Value::small(-1)));
  }
  std::optional<Record> list = sortings_.sorted(negatives, false);
  if (!list || std::ranges::none_of(negatives.items, is_term)) return {};

  if (has_limit && most.as_small() < std::ssize(list->items)) {
    list->items.resize(most.as_small());
    list->present.resize(most.as_small());
  }
  for (Value& item : list->items)
    item = session_.store.pair(kConflict, terms_.product(item, Value::small(-1)));
  return session_.allocate(path, std::move(*list));
}

}  // namespace statesum::lattice
