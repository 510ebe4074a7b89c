#include "program/compare.h"

#include <algorithm>
#include <array>

#include "program/errors.h"
#include "program/mappings.h"
#include "program/numeric.h"
#include "program/objects.h"
#include "program/printing.h"
#include "program/scalars.h"
#include "program/sequences.h"
#include "program/tokens.h"

namespace statesum {
namespace {

bool equals_at(Store& store, Value left, Value right, int depth);

bool is_set_like(const Store& store, Value value) {
  return value.is_set() || (value.is(Type::view) && store.object(value).flavor != Flavor::values);
}

bool is_counter(const Store& store, Value value) {
  return value.is(Type::dict) && store.object(value).flavor == Flavor::counter;
}

bool is_subset(Store& store, Value part, Value whole) {
  return std::ranges::all_of(elements(store, part), [&](Value item) { return contains(store, whole, item); });
}

// Whether `whole` has every entry of `part`. Between two Counters a missing key counts as 0.
bool has_entries(Store& store, Value whole, Value part, int depth) {
  const Value missing = is_counter(store, whole) && is_counter(store, part) ? Value::small(0) : Value();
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

void refuse_uniform(Value left, Value right) {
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

bool equals_at(Store& store, Value left, Value right, int depth) {
  refuse_broadcast(store, left, right);
  refuse_broadcast(store, right, left);
  left = bare(store, left);
  right = bare(store, right);
  if (left.is_number() && right.is_number()) {
    if (left.is(Type::real) || right.is(Type::real)) return compare_numbers(store, left, right) == 0;
    return store.key(left) == store.key(right);
  }
  if (is_token(left) || is_token(right)) return tokens_equal(store, left, right);
  if (left.is_on_heap() && left == right) return true;
  refuse_special_comparison(store, left, right, "__eq__");
  refuse_uniform(left, right);

  if (is_set_like(store, left) && is_set_like(store, right)) {
    return length(store, left) == length(store, right) && is_subset(store, left, right);
  }
  if (left.type() != right.type()) return false;

  expect_shallow(depth);
  switch (left.type()) {
    case Type::tuple:
    case Type::list:
    case Type::deque:
    case Type::slice:
      if (depth > 2) store.budget().poll();
      return std::ranges::equal(store.items(left), store.items(right),
                                [&](Value a, Value b) { return equals_at(store, a, b, depth + 1); });
    case Type::dict:
      return has_entries(store, left, right, depth) && has_entries(store, right, left, depth);
    case Type::range:
      return same_ranges(store, left, right);
    case Type::method:
      return store.items(left) == store.items(right);
    default:
      return left == right;
  }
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

int order_of_sizes(size_t left, size_t right) {
  return left < right ? -1 : left > right ? 1 : 0;
}

}  // namespace

std::string_view symbol(Comparison comparison) {
  constexpr std::array kSymbols = {"<", "<=", ">", ">=", "==", "!=", "in", "not in", "is", "is not"};
  return kSymbols[static_cast<size_t>(comparison)];
}

void expect_shallow(int depth) {
  constexpr int kDeepest = 1000;
  if (depth > kDeepest) throw too_large("this value is nested more than 1,000 deep, or holds itself");
}

bool is_true(Store& store, Value value) {
  value = bare(store, value);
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

bool compare(Store& store, Comparison comparison, Value left, Value right) {
  if (comparison == Comparison::equal) return equals(store, left, right);
  if (comparison == Comparison::not_equal) return !equals(store, left, right);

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
  if (is_counter(store, left) && is_counter(store, right))
    return compare_counters(store, comparison, left, right);

  if (left.type() == right.type() && (left.is(Type::tuple) || left.is(Type::list) || left.is(Type::deque))) {
    const Values& a = store.items(left);
    const Values& b = store.items(right);
    const auto [x, y] = std::ranges::mismatch(a, b, [&](Value p, Value q) { return equals(store, p, q); });
    if (x != a.end() && y != b.end()) return compare(store, comparison, *x, *y);
    return holds(comparison, order_of_sizes(a.size(), b.size()));
  }

  refuse_uniform(left, right);
  for (const std::string_view name : {"__lt__", "__gt__", "__le__", "__ge__"})
    refuse_special_comparison(store, left, right, name);
  throw type_error("`{}` cannot compare {} with {}", symbol(comparison), described(store, left),
                   described(store, right));
}

int ascending_order(Store& store, Value left, Value right) {
  const auto plain = [&](Value value) {
    return value.is(Type::range) && !value.is_on_heap() ? store.key(value) : bare(store, value);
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
  const Values& a = store.items(left);
  const Values& b = store.items(right);
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (const int order = ascending_order(store, a[i], b[i]); order != 0) return order;
  }
  return order_of_sizes(a.size(), b.size());
}

}  // namespace statesum
