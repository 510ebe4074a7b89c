#include "program/containers/compare.h"

#include <algorithm>
#include <array>

#include "base/collections.h"
#include "program/containers/attributes.h"
#include "program/containers/identity.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/containers/token_domains.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"
#include "program/values/ranges.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

bool equals_at(Store& store, Value left, Value right, int depth);

bool is_set_like(const Store& store, Value value) {
  return value.is_set() || (value.is(Type::view) && store.object(value).flavor != Flavor::values);
}

bool are_both(const Store& store, Value left, Value right, Flavor flavor) {
  const auto is_such = [&](Value value) {
    return value.is(Type::dict) && store.object(value).flavor == flavor;
  };
  return is_such(left) && is_such(right);
}

bool is_subset(Store& store, Value part, Value whole) {
  return std::ranges::all_of(elements(store, part), [&](Value item) { return contains(store, whole, item); });
}

// Whether `whole` has every entry of `part`. Between two Counters a missing key counts as 0.
bool has_entries(Store& store, Value whole, Value part, int depth) {
  const Value missing = are_both(store, whole, part, Flavor::counter) ? Value::small(0) : Value();
  const Values& items = store.items(part);
  for (size_t i = 0; i < items.size(); i += 2) {
    const Value found = dict_get(store, whole, items[i]).value_or(missing);
    if (!found.is_bound() || !equals_at(store, found, items[i + 1], depth + 1)) return false;
  }
  return true;
}

bool same_ranges(Store& store, Value left, Value right) {
  const Value size = range_length(store, left);
  if (size != range_length(store, right)) return false;
  const Values& a = store.items(left);
  const Values& b = store.items(right);
  return size == Value::small(0) || (a[0] == b[0] && (size == Value::small(1) || a[2] == b[2]));
}

void refuse_uniform(const Store& store, Value left, Value right) {
  const Value other = left.is(Type::uniform) ? right : left;
  if (other.is(Type::string) && (left.is(Type::uniform) || right.is(Type::uniform))) {
    throw fault(fmt::format(
        "the result of random() or uniform() is compared with {}, which is a string and no number",
        brief(store, other)));
  }
  if (left.is(Type::uniform) || right.is(Type::uniform)) {
    throw unsupported("this comparison of the result of random() or uniform()")
        .help("compare it directly with an ordinary number, as in `random() < p`");
  }
}

// numpy compares its number with each item of a sequence.
void refuse_broadcast(const Store& store, Value number, Value other) {
  if (!other.is(Type::list) && !other.is(Type::tuple) && !other.is(Type::range)) return;
  if (number.is_number()) store.scalar_guesses().note_telling_use();
  if (number.is(Type::scalar))
    throw unsupported("comparing one of numpy's numbers with a sequence, which gives an array");
}

bool equal_items(Store& store, Value left, Value right, int depth) {
  expect_shallow(depth);
  if (depth > 2) store.budget().poll();
  return std::ranges::equal(store.items(left), store.items(right),
                            [&](Value a, Value b) { return equals_at(store, a, b, depth + 1); });
}

// At least one is a record.
bool equal_records(Store& store, Value left, Value right, int depth) {
  const Value a = plain_of(store, left);
  const Value b = plain_of(store, right);
  if (a != left || b != right) return equals_at(store, a, b, depth);
  return left.type() == right.type() && store.object(left).tag == store.object(right).tag &&
         equal_items(store, left, right, depth);
}

bool equals_at(Store& store, Value left, Value right, int depth) {
  refuse_broadcast(store, left, right);
  refuse_broadcast(store, right, left);
  left = bare(store, left);
  right = bare(store, right);
  if (left.is_number() && right.is_number()) {
    if (left.is(Type::real) || right.is(Type::real) || left.is(Type::rough) || right.is(Type::rough))
      return compare_numbers(store, left, right) == 0;
    return store.key(left) == store.key(right);
  }
  if (is_token(left) || is_token(right)) return tokens_equal(store, left, right);
  if (left.is_on_heap() && left == right) return true;
  refuse_special_comparison(store, left, right, "__eq__");
  refuse_uniform(store, left, right);
  if (left.is(Type::record) || right.is(Type::record)) return equal_records(store, left, right, depth);

  if (is_set_like(store, left) && is_set_like(store, right)) {
    return length(store, left) == length(store, right) && is_subset(store, left, right);
  }
  if (left.type() != right.type()) return false;
  if (left == right && has_hidden_identity(store, left)) {
    throw unsupported(
        fmt::format("comparing this {} with one that was made alike, which Python does by identity",
                    type_name(store, left)))
        .help(left.is(Type::lattice) ? "compare what they hold, as in `a.cells() == b.cells()`"
                                     : "compare a name or a number that stands for each");
  }

  expect_shallow(depth);
  switch (left.type()) {
    case Type::tuple:
    case Type::list:
    case Type::deque:
    case Type::slice:
      return equal_items(store, left, right, depth);
    case Type::dict:
      if (are_both(store, left, right, Flavor::ordered_dict)) return equal_items(store, left, right, depth);
      return has_entries(store, left, right, depth) && has_entries(store, right, left, depth);
    case Type::range:
      return same_ranges(store, left, right);
    case Type::method:
      return store.items(left) == store.items(right);
    default:
      return left == right;
  }
}

bool are_ordered_alike(const Store& store, Value left, Value right) {
  return is_record_of(store, left, Shape::Kind::data) && shape_of(store, left).orders_plainly &&
         store.object(left).tag == store.object(right).tag;
}

bool compare_sets(Store& store, Comparison comparison, Value left, Value right) {
  if (comparison == Comparison::greater || comparison == Comparison::greater_equal) std::swap(left, right);
  const bool strict = comparison == Comparison::less || comparison == Comparison::greater;
  return is_subset(store, left, right) && !(strict && length(store, left) == length(store, right));
}

bool compare_counters(Store& store, Comparison comparison, Value left, Value right) {
  if (comparison == Comparison::greater || comparison == Comparison::greater_equal) std::swap(left, right);
  const auto count = [&](Value counter, Value key) {
    return dict_get(store, counter, key).value_or(Value::small(0));
  };
  for (const Value counter : {left, right}) {
    for (const Value key : elements(store, counter)) {
      if (!compare(store, Comparison::less_equal, count(left, key), count(right, key))) return false;
    }
  }
  const bool strict = comparison == Comparison::less || comparison == Comparison::greater;
  return !strict || !equals(store, left, right);
}

bool view_contains(Store& store, Value view, Value item) {
  const Value dict = store.items(view)[0];
  if (store.object(view).flavor == Flavor::keys) return dict_get(store, dict, item).has_value();
  return std::ranges::any_of(elements(store, view), [&](Value entry) { return equals(store, entry, item); });
}

}  // namespace

std::string_view symbol(Comparison comparison) {
  constexpr std::array kSymbols = {"<", "<=", ">", ">=", "==", "!=", "in", "not in", "is", "is not"};
  return kSymbols[static_cast<size_t>(comparison)];
}

Comparison comparison_spelled(std::string_view sign) {
  uint8_t index = 0;
  while (Comparison{index} < Comparison::is_not && symbol(Comparison{index}) != sign) ++index;
  return Comparison{index};
}

bool is_true(Store& store, Value value) {
  value = bare(store, plain_of(store, value));
  if (value.is_number()) return sign_of(store, value) != 0;
  if (value.is(Type::none)) return false;
  if (is_token(value)) reject_token(value);
  if (value.is(Type::range)) return range_length(store, value) != Value::small(0);
  if (value.is(Type::uniform)) return true;  // it is 0 with chance 0
  return !has_length(value) || length(store, value) > 0;
}

bool equals(Store& store, Value left, Value right) {
  if (left.is_small() && right.is_small()) return left == right;
  return equals_at(store, left, right, 0);
}

std::optional<std::pair<Value, Value>> first_difference(Store& store, Value left, Value right) {
  const bool is_sequence = left.is(Type::tuple) || left.is(Type::list) || left.is(Type::deque);
  if (left.type() != right.type() || !(is_sequence || are_ordered_alike(store, left, right)))
    return std::nullopt;
  const Values& a = store.items(left);
  const Values& b = store.items(right);
  const auto [x, y] = std::ranges::mismatch(a, b, [&](Value p, Value q) { return equals(store, p, q); });
  if (x != a.end() && y != b.end()) return std::pair(*x, *y);
  return std::pair(Value::small(std::ssize(a)), Value::small(std::ssize(b)));
}

bool compare(Store& store, Comparison comparison, Value left, Value right) {
  if (comparison == Comparison::equal) return equals(store, left, right);
  if (comparison == Comparison::not_equal) return !equals(store, left, right);
  for (Value* operand : {&left, &right}) {
    if (operand->is(Type::record) && !shape_of(store, *operand).orders_plainly) throw NeedsMethod("__lt__");
    *operand = plain_of(store, *operand);
  }

  refuse_broadcast(store, left, right);
  refuse_broadcast(store, right, left);
  left = bare(store, left);
  right = bare(store, right);
  if (left.is_number() && right.is_number()) return holds(comparison, compare_numbers(store, left, right));
  if (left.is(Type::string) && right.is(Type::string)) {
    // The order of UTF-8 bytes is the order of the characters.
    return holds(comparison, store.text(left).compare(store.text(right)));
  }
  if (is_set_like(store, left) && is_set_like(store, right))
    return compare_sets(store, comparison, left, right);
  if (are_both(store, left, right, Flavor::counter)) return compare_counters(store, comparison, left, right);

  if (const auto items = first_difference(store, left, right))
    return compare(store, comparison, items->first, items->second);

  refuse_uniform(store, left, right);
  for (const std::string_view name : {"__lt__", "__gt__", "__le__", "__ge__"})
    refuse_special_comparison(store, left, right, name);
  throw type_error("`{}` cannot compare {} with {}", symbol(comparison), described(store, left),
                   described(store, right));
}

bool contains(Store& store, Value container, Value item) {
  switch (container.type()) {
    case Type::list:
    case Type::tuple:
    case Type::deque:
      return std::ranges::any_of(store.items(container),
                                 [&](Value entry) { return equals(store, entry, item); });
    case Type::set:
    case Type::frozenset:
      return set_contains(store, container, item);
    case Type::dict:
      return dict_get(store, container, item).has_value();
    case Type::view:
      return view_contains(store, container, item);
    case Type::range:
      if (is_token(item) && domain_of(item) != container) reject_token(item);
      if (item.is(Type::instance)) refuse_special_comparison(store, item, item, "__eq__");
      return is_token(item) || range_contains(store, container, plain_of(store, item));
    case Type::string:
      item = plain_of(store, item);
      if (!item.is(Type::string))
        throw type_error("`in` looks for a str in a str, not for {}", described(store, item));
      return store.text(container).find(store.text(item)) != std::string_view::npos;
    default:
      throw type_error("`in` cannot look inside {}", described(store, container));
  }
}

Values sorted_by(Store& store, const Values& items, const Values& keys, bool reverse) {
  // Python's own result for a partial order depends on the details of its algorithm.
  const auto is_or_holds_set = [&](Value key) {
    return key.is_set() || (key.is(Type::tuple) && std::ranges::any_of(store.items(key), &Value::is_set));
  };
  if (keys.size() > 1 && std::ranges::any_of(keys, is_or_holds_set)) {
    throw unsupported("sorting sets, which `<` orders only partly").help("sort by a key, such as key=sorted");
  }

  store.budget().reserve(static_cast<double>(items.size()) * (sizeof(uint32_t) + 2 * sizeof(Value)),
                         "sorting");
  std::vector<uint32_t> order = all_indexes<uint32_t>(items.size());
  uint64_t comparisons = 0;
  std::ranges::stable_sort(order, [&](uint32_t i, uint32_t j) {
    if (++comparisons % 4096 == 0) store.budget().poll();
    const Value a = keys[reverse ? j : i];
    const Value b = keys[reverse ? i : j];
    return a.is_small() && b.is_small() ? a.as_small() < b.as_small()
                                        : compare(store, Comparison::less, a, b);
  });

  return mapped(order, [&](uint32_t index) { return items[index]; });
}

}  // namespace statesum
