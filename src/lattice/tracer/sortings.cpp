#include "lattice/tracer/sortings.h"

#include <algorithm>

#include "base/collections.h"
#include "program/containers/compare.h"

namespace statesum::lattice {
namespace {

// Up to here, one table over all the items costs less.
constexpr double kFewCombinations = 4096;

constexpr size_t kMostTests = 200'000;
constexpr size_t kMostSortings = 200;

bool is_plainly_ordered(const Store& store, Value value) {
  if (!value.is(Type::tuple)) return value.is_rational() || value.is(Type::string);
  return std::ranges::all_of(store.items(value), [&](Value item) { return is_plainly_ordered(store, item); });
}

// The distinct values. Nothing if two tie, as True and 1 do: it would matter which came first.
std::optional<Values> in_strict_order(Store& store, Values values) {
  values = store.items(make_domain(store, std::move(values)));
  if (!std::ranges::all_of(values, [&](Value value) { return is_plainly_ordered(store, value); }))
    return std::nullopt;
  try {
    values = sorted_by(store, values, values, false);
    const auto is_tie = [&](Value a, Value b) { return !compare(store, Comparison::less, a, b); };
    return std::ranges::adjacent_find(values, is_tie) == values.end() ? std::optional(values) : std::nullopt;
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
    return std::nullopt;
  }
}

bool have_same_items(const Record& a, const Record& b) {
  return a.items == b.items && a.present == b.present;
}

Record backwards(Record list) {
  std::ranges::reverse(list.items);
  std::ranges::reverse(list.present);
  return list;
}

}  // namespace

std::optional<Values> Sortings::values_in_order(const Values& items) {
  Values all;
  double combinations = 1;
  for (const Value item : items) {
    if (!is_term(item) && session_.has_symbols(item)) return std::nullopt;
    const Values own = possible_values(terms_, item);
    combinations *= static_cast<double>(own.size());
    all.insert(all.end(), own.begin(), own.end());
  }
  if (!session_.trace.may_pool || combinations <= (session_.trace.pools_only_many ? kFewCombinations : 1))
    return std::nullopt;

  const std::optional<Values> values = in_strict_order(session_.store, std::move(all));
  return values && values->size() * items.size() <= kMostTests ? values : std::nullopt;
}

Values Sortings::keys_of(const Record& list, Value order) {
  const Values& values = session_.store.items(order);
  const auto key_of = [&](ValueSpan own) {
    const auto place = own[1] == kTrue ? std::ranges::find(values, own[0]) : values.end();
    return Value::small(place - values.begin());
  };
  return mapped(all_indexes<size_t>(list.size()), [&](size_t index) {
    return terms_.gates->tabulated(key_of, {list.items[index], list.presence(index)},
                                   {Recipe::Kind::sorting, 0, order});
  });
}

Values Sortings::by_insertion(const Values& keys) {
  const auto pick = [](ValueSpan own) {
    return own[(own[0].as_small() < own[1].as_small()) == (own[2] == kTrue) ? 1 : 0];
  };
  const auto extreme = [&](Value a, Value b, Value is_larger) {
    return terms_.gates->tabulated(pick, {a, b, is_larger}, {Recipe::Kind::sorting, 3});
  };

  Values places;
  for (Value carried : keys) {
    session_.store.budget().poll();
    for (Value& place : places)
      place = extreme(place, std::exchange(carried, extreme(place, carried, kTrue)), kFalse);
    places.push_back(carried);
  }
  return places;
}

// The key at a place is the first that more keys than that do not exceed.
Values Sortings::by_counting(const Values& keys, int64_t values) {
  Gates& gates = *terms_.gates;
  const auto is_at_most = [&](Value term, int64_t bound) {
    const auto test = [](ValueSpan own) { return Value::boolean(own[0].as_small() <= own[1].as_small()); };
    return gates.tabulated(test, {term, Value::small(bound)}, {Recipe::Kind::sorting, 1});
  };

  const Value counts = gates.up_to(std::ssize(keys));
  Values places(keys.size(), kZero);
  for (int64_t bound = 0; bound + 1 < values; ++bound) {
    session_.store.budget().poll();
    Value count = kZero;
    for (const Value key : keys) count = terms_.sum(count, is_at_most(key, bound));
    count = gates.confined(count, counts);
    for (int64_t place = 0; place < std::ssize(places); ++place)
      places[place] = terms_.sum(places[place], is_at_most(count, place));
  }
  return places;
}

// The first keeps a value for each item, and the second a count for each value.
Values Sortings::ascending(const Values& keys, int64_t values) {
  constexpr int64_t kMostValuesToInsert = 100;
  const bool inserts = std::ssize(keys) < values && values <= kMostValuesToInsert;
  const Value all_keys = terms_.gates->up_to(values - 1);
  return mapped(inserts ? by_insertion(keys) : by_counting(keys, values),
                [&](Value place) { return terms_.gates->confined(place, all_keys); });
}

// Constants that may be absent keep their conditions. A stretch of what has been sorted is in order already.
std::optional<Record> Sortings::without_circuit(const Record& list) {
  const auto is_there = [](Value presence) { return presence == kTrue; };
  const auto holds_it = [&](const Entry& entry) {
    return entry.after.present.empty() && !std::ranges::search(entry.after.items, list.items).empty();
  };
  if (std::ranges::all_of(list.present, is_there) && std::ranges::any_of(entries_, holds_it))
    return Record{.items = list.items};

  const auto is_constant = [&](Value item) { return !session_.has_symbols(item); };
  if (list.present.empty() || !std::ranges::all_of(list.items, is_constant)) return std::nullopt;
  const std::optional<Values> values = in_strict_order(session_.store, list.items);
  if (!values) return std::nullopt;

  Record result;
  for (const Value value : *values) {
    for (size_t index = 0; index < list.size(); ++index) {
      if (list.items[index] != value) continue;
      result.items.push_back(value);
      result.present.push_back(list.present[index]);
    }
  }
  return result;
}

std::optional<Record> Sortings::sorted(const Record& list, bool reverse) {
  if (std::optional<Record> result = without_circuit(list))
    return reverse ? backwards(std::move(*result)) : result;

  const Record* original = unsorted(list);
  const Record before = original != nullptr ? *original : list;
  const auto known = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return have_same_items(entry.before, before); });
  if (known != entries_.end()) return reverse ? backwards(known->after) : known->after;

  const std::optional<Values> values =
      entries_.size() < kMostSortings ? values_in_order(before.items) : std::nullopt;
  if (!values) return std::nullopt;

  const Value order = session_.store.tuple(*values);
  const Value absent = Value::small(std::ssize(*values));
  Trace::Sorting sorting = {keys_of(before, order)};
  sorting.ascending = ascending(sorting.keys, absent.as_small() + (before.present.empty() ? 0 : 1));

  Record after;
  const auto value_at = [&](ValueSpan key) {
    return key[0] == absent ? values->back() : (*values)[key[0].as_small()];
  };
  for (const Value key : sorting.ascending) {
    after.items.push_back(terms_.gates->tabulated(value_at, {key}, {Recipe::Kind::sorting, 2, order}));
    if (!before.present.empty()) after.present.push_back(terms_.negation(test_option(terms_, key, absent)));
  }
  session_.trace.sortings.push_back(std::move(sorting));
  entries_.push_back({{.items = before.items, .present = before.present}, after});
  return reverse ? backwards(std::move(after)) : after;
}

const Record* Sortings::unsorted(const Record& list) const {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return list.type == Type::list && list.size() == entry.after.size() &&
           (have_same_items(entry.after, list) || have_same_items(backwards(entry.after), list));
  });
  return found == entries_.end() ? nullptr : &found->before;
}

}  // namespace statesum::lattice
