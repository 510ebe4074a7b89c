#include "program/model/outcomes.h"

#include <algorithm>

#include "program/containers/arrays.h"
#include "program/containers/mappings.h"
#include "program/undecided/linear.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"
#include "program/values/records.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// Equal dicts must become one outcome, whatever the order of their entries.
void sort_entries(Store& store, Values& items) {
  std::vector<std::pair<Value, Value>> entries;
  for (size_t i = 0; i < items.size(); i += 2) entries.emplace_back(items[i], items[i + 1]);
  std::ranges::sort(
      entries, [&](const auto& a, const auto& b) { return ascending_order(store, a.first, b.first) < 0; });
  for (size_t i = 0; i < entries.size(); ++i) std::tie(items[2 * i], items[2 * i + 1]) = entries[i];
}

Value freeze_at(Store& store, Value outcome, int depth) {
  outcome = bare(store, plain_of(store, outcome));
  if (outcome.is(Type::uniform)) {
    throw unsupported("the result of random() or uniform() as an outcome")
        .help("compare it, or cut it with int(), first");
  }
  if (outcome.is(Type::function) || outcome.is(Type::builtin) || outcome.is(Type::method)) {
    throw fault("the model returns a function, which is no outcome").help("call it, with brackets");
  }
  if (is_token(outcome)) reject_token(outcome);
  if (outcome.is(Type::array)) outcome = bare_list_of(store, outcome);
  if (!outcome.is_on_heap()) {
    expect_shallow(depth + store.depth(outcome));
    // Only then can it hold a scalar, or a record that counts as a plain value.
    const bool may_hold_others =
        (outcome.is(Type::tuple) || outcome.is(Type::frozenset) || outcome.is(Type::record)) &&
        store.key(outcome) != outcome;
    if (!may_hold_others) return outcome;
  }
  if (!has_parts(outcome) && !outcome.is_set() && !outcome.is(Type::dict) && !outcome.is(Type::deque) &&
      !outcome.is(Type::record)) {
    throw fault(fmt::format("{} cannot be an outcome", described(store, outcome)))
        .help("make a list or a tuple of it");
  }

  expect_shallow(depth);
  if (depth > 2) store.budget().poll();
  Values items = store.items(outcome);
  for (Value& item : items) item = freeze_at(store, item, depth + 1);
  if (outcome.is(Type::dict)) sort_entries(store, items);
  return store.constant(outcome.type(), items, outcome.is(Type::record) ? store.object(outcome).tag : 0);
}

Failure wrong_outcome(const Store& store, const Query& query, Value outcome, std::string_view wanted,
                      Span place) {
  return fault(fmt::format("`{}` needs {}, but this run ends with {}", query.question, wanted,
                           described(store, outcome)),
               place)
      .note(outcome.is(Type::none) ? "a function that ends without a `return` gives None" : "");
}

}  // namespace

Value freeze_outcome(Store& store, Value outcome) {
  return freeze_at(store, outcome, 0);
}

void check_outcome(Store& store, const Query& query, Value outcome, Span place) {
  switch (query.statistic) {
    case Query::Statistic::successes:
      if (outcome.is(Type::linear)) reject_counter(store, outcome);
      if (outcome.is_word() && (outcome.as_word() == 0 || outcome.as_word() == 1)) return;
      throw wrong_outcome(store, query, outcome, "True or False", place)
          .help(
              "to take every kept run as a success, add `--outcome True`; to test the result, `--outcome "
              "\"result > 3\"`")
          .help("`mean` and `dist` take other outcomes");

    case Query::Statistic::moments:
      if (std::ranges::all_of(outcome_parts(store, outcome), &Value::is_amount)) return;
      throw wrong_outcome(store, query, outcome, "a finite number or a tuple of them", place)
          .help("`dist` takes any outcome");

    case Query::Statistic::extreme:
      if (outcome.is_amount() || outcome.is(Type::infinity)) return;
      throw wrong_outcome(store, query, outcome, "a number", place).help("`dist` takes any outcome");

    case Query::Statistic::distribution:
      return;
  }
}

Values outcome_parts(const Store& store, Value outcome) {
  return has_parts(outcome) ? store.items(outcome) : Values{outcome};
}

void keep_extreme(Store& store, Totals& totals, int direction, Value outcome, const Quantity& weight) {
  const int order = totals.extreme ? direction * compare_numbers(store, outcome, *totals.extreme) : 1;
  if (order > 0) {
    totals.extreme = outcome;
    totals.extreme_weight = weight;
  } else if (order == 0) {
    *totals.extreme_weight += weight;
  }
}

std::optional<Value> find_linear(const Store& store, Value outcome) {
  if (outcome.is(Type::linear)) return outcome;
  if (!outcome.is_object()) return std::nullopt;
  store.budget().poll();  // tuples that share their parts can have any number of them
  for (const Value item : store.items(outcome)) {
    if (const std::optional<Value> linear = find_linear(store, item)) return linear;
  }
  return std::nullopt;
}

}  // namespace statesum
