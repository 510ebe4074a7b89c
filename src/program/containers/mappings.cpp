#include "program/containers/mappings.h"

#include <algorithm>

#include "base/collections.h"
#include "base/invariant.h"
#include "program/containers/identity.h"
#include "program/containers/sequences.h"
#include "program/containers/token_domains.h"
#include "program/values/errors.h"
#include "program/values/printing.h"
#include "program/values/records.h"
#include "program/values/rough.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// Up to this many entries, a scan beats building an index that the next state would throw away.
constexpr size_t kLargestScanned = 32;

Value hashable_at(Store& store, Value value, int depth) {
  if (value.is(Type::scalar)) {
    const Value number = hashable_at(store, bare(store, value), depth);
    const uint32_t kind = store.object(value).tag;
    return number.is(Type::rough) ? store.constant(Type::scalar, {&number, 1}, kind)
                                  : store.immutable(Type::scalar, {&number, 1}, kind);
  }
  if (value.is(Type::rough) && may_equal_exact(value)) return store.rational(store.to_rational(value));
  if (value.is(Type::real) || value.is(Type::uniform)) {
    throw unsupported(
        "a real number as a key or a member of a set, since bounds cannot prove two reals equal");
  }
  if (value.is(Type::tuple) || value.is(Type::record)) {
    expect_shallow(depth);
    const Values& items = store.items(value);
    const auto is_plain = [](Value item) { return item.is_small() || item.is(Type::string); };
    if (!value.is_on_heap() && std::ranges::all_of(items, is_plain)) return value;

    const Values constants = mapped(items, [&](Value item) { return hashable_at(store, item, depth + 1); });
    if (const auto token = std::ranges::find_if(constants, is_token); token != constants.end())
      reject_token(*token);
    return store.constant(value.type(), constants, store.object(value).tag);
  }
  if (is_token(value)) return value;
  if (value.is_constant() && !value.is(Type::slice) && !has_hidden_identity(store, value)) return value;

  const bool is_unhashable = value.is(Type::list) || value.is(Type::dict) || value.is(Type::set) ||
                             value.is(Type::deque) || value.is(Type::array);
  if (!is_unhashable) {
    throw unsupported(fmt::format("this {} as a key or a member of a set", type_name(store, value)))
        .help(value.is(Type::instance)
                  ? "use one of its attributes, or a frozen dataclass, a named tuple or an Enum"
                  : "");
  }
  throw type_error("unhashable type: a {} cannot be a key or a member of a set", type_name(store, value))
      .with_help(value.is(Type::list) ? "use a tuple: tuple(...)" : "");
}

// The position of the key among the dict's items.
std::optional<size_t> find_key(Store& store, Value dict, Value key) {
  const Value wanted = store.key(hashable(store, key));
  const Values& items = store.items(dict);
  if (!items.empty()) expect_same_domain(items[0], wanted);

  if (items.size() <= 2 * kLargestScanned) {
    for (size_t i = 0; i < items.size(); i += 2) {
      if (store.key(items[i]) == wanted) return i;
    }
    return std::nullopt;
  }

  WordIndex& index = store.key_index(dict);
  while (2 * index.size() < items.size()) index.push_back(store.key(items[2 * index.size()]).bits());
  const std::optional<size_t> entry = index.find(wanted.bits());
  return entry ? std::optional(2 * *entry) : std::nullopt;
}

auto ascending(Store& store) {
  return [&store](Value a, Value b) {
    if (a.is_small() && b.is_small()) return a.as_small() < b.as_small();
    return is_token(a) != is_token(b) ? is_token(a) : ascending_order(store, a, b) < 0;
  };
}

// The members are those of a set.
void expect_apart(Store& store, const Values& members, ValueSpan others) {
  if (!members.empty() && is_token(members[0])) expect_apart_from(store, members[0], others);
}

Values sorted_members(Store& store, Values items) {
  store.expect_items(static_cast<double>(items.size()));  // for the sort's buffer, and then the set
  for (Value& item : items) item = hashable(store, item);
  std::ranges::stable_sort(items, ascending(store));
  const auto repeats = std::ranges::unique(items, {}, [&](Value item) { return store.key(item); });
  items.erase(repeats.begin(), repeats.end());
  expect_apart(store, items, items);
  return items;
}

// Where the item is or belongs, and whether it is there.
std::pair<ptrdiff_t, bool> find_member(Store& store, Value set, Value item) {
  if (is_token(item)) match_set_to_token(store, set, item);
  const Values& items = store.items(set);
  expect_apart(store, items, {&item, 1});
  STATESUM_INVARIANT(items.size() > kLargestScanned || std::ranges::is_sorted(items, ascending(store)));
  const auto place = std::ranges::lower_bound(items, item, ascending(store));
  return {place - items.begin(), place != items.end() && store.key(*place) == store.key(item)};
}

// Python looks for a set as it would for the frozenset.
Value as_sought_member(Store& store, Value item) {
  expect_no_token_order(store, item);
  return item.is(Type::set) ? store.immutable(Type::frozenset, store.items(item)) : hashable(store, item);
}

}  // namespace

Value hashable(Store& store, Value value) {
  return value.is_small() ? value : hashable_at(store, value, 0);
}

std::optional<Value> dict_get(Store& store, Value dict, Value key) {
  const std::optional<size_t> place = find_key(store, dict, key);
  return place ? std::optional(store.items(dict)[*place + 1]) : std::nullopt;
}

void dict_set(Store& store, Value dict, Value key, Value value) {
  const std::optional<size_t> place = find_key(store, dict, key);
  Values& items = store.edit(dict).items;
  if (place) {
    items[*place + 1] = value;
    return;
  }
  if (items.size() == items.capacity()) store.expect_items(static_cast<double>(items.size()) / 2 + 1);
  items.insert(items.end(), {hashable(store, key), value});
}

std::optional<Value> dict_remove(Store& store, Value dict, Value key) {
  const std::optional<size_t> place = find_key(store, dict, key);
  if (!place) return std::nullopt;

  Values& items = store.edit_keys(dict).items;
  const auto entry = items.begin() + static_cast<ptrdiff_t>(*place);
  const Value removed = entry[1];
  items.erase(entry, entry + 2);
  return removed;
}

void dict_update(Store& store, Value dict, Value source) {
  if (source.is(Type::dict)) {
    const Values entries = store.items(source);
    for (size_t i = 0; i < entries.size(); i += 2) dict_set(store, dict, entries[i], entries[i + 1]);
    return;
  }
  for (const Value entry : elements(store, source)) {
    const Values pair = elements(store, entry);
    if (pair.size() != 2)
      throw value_error("a dict is built from pairs, and {} is not one", brief(store, entry));
    dict_set(store, dict, pair[0], pair[1]);
  }
}

Value make_set(Store& store, Type type, Values items) {
  items = sorted_members(store, std::move(items));
  if (type != Type::set && !items.empty() && is_token(items[0])) reject_token(items[0]);
  return type == Type::set ? store.allocate(type, items) : store.immutable(type, items);
}

bool set_contains(Store& store, Value set, Value item) {
  return find_member(store, set, as_sought_member(store, item)).second;
}

void set_add(Store& store, Value set, Value item) {
  item = hashable(store, item);
  const auto [place, found] = find_member(store, set, item);
  if (found) return;

  Values& items = store.edit(set).items;
  if (items.size() == items.capacity()) store.expect_items(static_cast<double>(items.size()) + 1);
  items.insert(items.begin() + place, item);
}

bool set_discard(Store& store, Value set, Value item) {
  const auto [place, found] = find_member(store, set, as_sought_member(store, item));
  if (found) {
    Values& items = store.edit_keys(set).items;
    items.erase(items.begin() + place);
  }
  return found;
}

Values combine_sets(Store& store, Operator operation, Value left, Value right) {
  const auto members = [&](Value value) {
    return value.is_set() ? store.items(value) : sorted_members(store, elements(store, value));
  };
  const Values b = members(right);
  if (!b.empty() && is_token(b[0]) && left.is_set()) match_set_to_token(store, left, b[0]);
  const Values a = members(left);
  expect_apart(store, a, b);
  expect_apart(store, b, a);

  Values result;
  const auto out = std::back_inserter(result);
  if (operation == Operator::bit_or) {
    std::ranges::set_union(a, b, out, ascending(store));
  } else if (operation == Operator::bit_and) {
    // Of two equal members, such as 1 and True, CPython keeps that of the smaller set.
    const bool from_left = right.is_set() && a.size() < b.size();
    std::ranges::set_intersection(from_left ? a : b, from_left ? b : a, out, ascending(store));
  } else if (operation == Operator::subtract) {
    std::ranges::set_difference(a, b, out, ascending(store));
  } else {
    std::ranges::set_symmetric_difference(a, b, out, ascending(store));
  }
  return result;
}

int ascending_order(Store& store, Value left, Value right) {
  const auto plain = [&](Value value) {
    return value.is(Type::range) && !value.is_on_heap() ? store.key(value)
                                                        : bare(store, plain_of(store, value));
  };
  left = plain(left);
  right = plain(right);
  if (left == right) return 0;
  if (left.is_number() && right.is_number()) return compare_numbers(store, left, right);

  expect_same_domain(left, right);
  const auto rank = [](Value value) {
    return static_cast<size_t>(value.is_number() ? Type::integer : value.type());
  };
  if (rank(left) != rank(right)) return order_of_sizes(rank(left), rank(right));
  if (left.is(Type::string)) return store.text(left).compare(store.text(right));
  if (!left.is_object() || left.is(Type::function)) return order_of_sizes(left.bits(), right.bits());

  if (!left.is_on_heap()) expect_shallow(store.depth(left));
  if (left.is(Type::record) && store.object(left).tag != store.object(right).tag)
    return ascending_order(store, Value::of(Type::tuple, store.object(left).tag),
                           Value::of(Type::tuple, store.object(right).tag));
  const Values& a = store.items(left);
  const Values& b = store.items(right);
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (const int order = ascending_order(store, a[i], b[i]); order != 0) return order;
  }
  return order_of_sizes(a.size(), b.size());
}

}  // namespace statesum
