#include "script/estimates/histograms.h"

#include <map>
#include <unordered_map>
#include "numbers/powers.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/values/scalars.h"
#include "script/values/stand_in.h"

namespace statesum::script {
namespace {

// A key that is expected this often is missed with a chance below 1e-13.
constexpr double kOftenEnough = 30;

double rough(const Quantity& number) {
  return number.bounds().low_double();
}

// Exact while that has at most some thousands of digits.
Quantity power_of(const Quantity& base, const Integer& exponent) {
  constexpr double kMostBits = 20'000;
  if (base.is_zero() || base.is_one()) return base;
  if (!base.is_exact() || static_cast<double>(bit_length(base.exact())) * exponent.get_d() > kMostBits)
    return power(base.bounds(kRealBits), exponent);
  return Rational(power(base.exact().get_num(), exponent.get_ui()),
                  power(base.exact().get_den(), exponent.get_ui()));
}

bool holds_key(const Store& store, const Values& keys, Value key) {
  return std::ranges::any_of(keys, [&](Value other) { return store.key(other) == store.key(key); });
}

// By the bits of each new key: the chance that a pass touches it.
std::map<uint64_t, Quantity> chances_of_keys(const Store& store, const Histogram& histogram) {
  std::map<uint64_t, Quantity> chances;
  for (const Table::Row& row : histogram.table.rows) {
    for (const Value key : row.keys) chances[store.key(key).bits()] += row.chance;
  }
  for (const Value key : histogram.earlier_keys) chances.erase(store.key(key).bits());
  return chances;
}

bool is_certain(const Store& store, const Histogram& histogram) {
  const double passes = store.to_double(histogram.passes);
  return histogram.table.simulated_trials == 0 && histogram.table.rest.is_zero() &&
         std::ranges::all_of(chances_of_keys(store, histogram),
                             [&](const auto& entry) { return rough(entry.second) * passes > kOftenEnough; });
}

// The keys that are listed when the histogram is printed. The others together have at most that chance.
std::span<const std::pair<Value, Mean>> printed_entries(const Store& store, const Table& table,
                                                        double tolerance) {
  std::span entries = table.entries;
  for (double rest = rough(table.rest); !table.rest.is_zero() && entries.size() > 1;) {
    const bool drops_last =
        table.rest_is_above && (!table.rest_is_below || store.to_double(entries.back().second.value) <
                                                            store.to_double(entries.front().second.value));
    rest += store.to_double((drops_last ? entries.back() : entries.front()).second.value);
    if (rest > tolerance) break;
    entries = entries.subspan(drops_last ? 0 : 1, entries.size() - 1);
  }
  return entries;
}

bool has_only_numbers(const Table& table) {
  return !table.entries.empty() &&
         std::ranges::all_of(table.entries, [](const auto& entry) { return entry.first.is_finite(); });
}

bool may_be_unlisted(Store& store, const Table& table, Value key) {
  if (table.simulated_trials > 0) return true;
  if (table.rest.is_zero() || !key.is_finite()) return false;
  return !has_only_numbers(table) ||
         (table.rest_is_above && compare_numbers(store, key, table.entries.back().first) > 0) ||
         (table.rest_is_below && compare_numbers(store, key, table.entries.front().first) < 0);
}

Quantity between(const Quantity& a, const Quantity& b) {
  return a == b ? a : Interval::hull(a.bounds(kRealBits), b.bounds(kRealBits));
}

Value mean_statistic(Estimates& estimates, const Quantity& mean, Value if_complete) {
  return estimates.statistics.add(
      {.value = estimates.store.number(mean), .is_mean = true, .if_complete = if_complete});
}

bool may_stay_empty(const Estimates& estimates, const Histogram& histogram) {
  Quantity filled = histogram.table.rest;
  for (const Table::Row& row : histogram.table.rows) filled += row.keys.empty() ? 0 : row.chance;
  const bool has_idle_passes =
      std::ranges::any_of(histogram.table.rows, [](const Table::Row& row) { return row.keys.empty(); });
  return has_idle_passes && (!estimates.is_script() ||
                             rough(filled) * estimates.store.to_double(histogram.passes) <= kOftenEnough);
}

// The mean of the most extreme of the listed keys, where the others count as the nearest listed one. Runs
// without any key are left out.
Quantity mean_of_extreme(Store& store, const Histogram& histogram, bool largest) {
  const Table& table = histogram.table;
  const auto is_nearer = [&](Value a, Value b) { return compare_numbers(store, a, b) == (largest ? -1 : 1); };
  std::map<Value, Quantity, decltype(is_nearer)> chances(is_nearer);
  Quantity reached;
  for (const Table::Row& row : table.rows)
    (row.keys.empty() ? reached : chances[std::ranges::max(row.keys, is_nearer)]) += row.chance;
  if (!table.rest.is_zero())
    chances[(table.rest_is_above ? table.entries.back() : table.entries.front()).first] += table.rest;

  const Integer passes = store.to_integer(histogram.passes);
  const Quantity none = power_of(reached, passes);
  Quantity mean;
  Quantity within = none;
  for (const auto& [key, chance] : chances) {
    store.budget().poll();
    const Quantity before = std::exchange(within, power_of(reached += chance, passes));
    mean += store.to_quantity(key) * (within - before);
  }
  return mean / (1 - none);
}

}  // namespace

Value make_histogram(Estimates& estimates, Value dict, Table table, Value passes) {
  Store& store = estimates.store;
  std::ranges::sort(table.entries, [&](const auto& a, const auto& b) {
    return ascending_order(store, a.first, b.first) < 0;
  });
  Histogram& histogram =
      estimates.histograms.emplace_back(Histogram{std::move(table), passes, elements(store, dict)});
  histogram.is_certain = estimates.is_script() && is_certain(store, histogram);

  const Value counts = shallow_copy(store, dict);
  for (const auto& [key, mean] : printed_entries(store, histogram.table, estimates.effort.tolerance)) {
    const Value before = bare(store, dict_get(store, counts, key).value_or(kZero));
    const Value added = estimates.tally_of(mean, passes);
    histogram.counts[store.key(key).bits()] = added;
    dict_set(store, counts, key,
             before == kZero ? added : estimates.statistics.calculate(Operator::add, before, added));
  }
  return make_listing(store, counts, Listing::keys, static_cast<uint32_t>(estimates.histograms.size() - 1));
}

Value count_keys(Estimates& estimates, const Histogram& histogram) {
  Store& store = estimates.store;
  const Table& table = histogram.table;
  const std::map<uint64_t, Quantity> chances = chances_of_keys(store, histogram);
  if (table.simulated_trials > 0 || histogram.may_have_gained_keys) return {};

  const Integer passes = store.to_integer(histogram.passes);
  Quantity mean = Integer(histogram.earlier_keys.size());
  std::unordered_map<Quantity, Quantity, QuantityHash> missed;
  for (const auto& [key, chance] : chances) {
    const auto [entry, is_new] = missed.try_emplace(chance);
    if (is_new) entry->second = power_of(1 - chance, passes);
    mean += 1 - entry->second;
  }

  const Value all = Value::small(std::ssize(histogram.earlier_keys) + std::ssize(chances));
  return mean_statistic(estimates, between(mean, mean + table.rest * passes),
                        table.rest.is_zero() ? all : Value());
}

Value total_of_counts(Estimates& estimates, const Histogram& histogram) {
  const Table& table = histogram.table;
  const bool has_one_each =
      table.only_counts && table.simulated_trials == 0 && histogram.earlier_keys.empty() &&
      std::ranges::all_of(table.rows, [](const Table::Row& row) { return row.keys.size() == 1; });
  if (has_one_each) return histogram.passes;
  if (table.rest.is_zero() || !table.only_counts) return {};

  Quantity mean = table.rest;
  for (const auto& [key, count] : table.entries) mean += estimates.store.to_quantity(count.value);
  return estimates.tally_of({estimates.store.number(mean), rough(mean)}, histogram.passes);
}

Value has_key(Estimates& estimates, const Histogram& histogram, Value key, bool wanted) {
  Store& store = estimates.store;
  if (holds_key(store, histogram.earlier_keys, key)) return Value::boolean(wanted);
  if (histogram.may_have_gained_keys) return {};

  // A simulation only tells that a key is common.
  const auto is_common = [&](const auto& entry) {
    return store.key(entry.first) == store.key(key) &&
           store.to_double(entry.second.value) * store.to_double(histogram.passes) > 2 * kOftenEnough;
  };
  if (histogram.table.simulated_trials > 0 && std::ranges::any_of(histogram.table.entries, is_common))
    return estimates.statistics.add({.value = Value::boolean(wanted), .truth = wanted});
  if (may_be_unlisted(store, histogram.table, key)) return {};

  const Quantity chance = chances_of_keys(store, histogram)[store.key(key).bits()];
  if (chance.is_zero()) return Value::boolean(!wanted);

  const Quantity missed = power_of(1 - chance, store.to_integer(histogram.passes));
  const Value statistic = mean_statistic(estimates, wanted ? 1 - missed : missed, Value());
  if (rough(chance) * store.to_double(histogram.passes) > kOftenEnough)
    estimates.statistics[statistic].truth = wanted;
  return statistic;
}

bool is_sure_to_have(Estimates& estimates, const Histogram& histogram, Value key) {
  if (histogram.is_certain && histogram.counts.contains(estimates.store.key(key).bits())) return true;
  const Value has_it = has_key(estimates, histogram, key, true);
  return has_it == Value::boolean(true) ||
         (has_it.is(Type::statistic) && estimates.is_script() && estimates.statistics[has_it].truth);
}

Value count_under(Estimates& estimates, const Histogram& histogram, Value key) {
  Store& store = estimates.store;
  const Table& table = histogram.table;
  for (const auto& [other, mean] : table.entries) {
    if (store.key(other) == store.key(key)) return estimates.tally_of(mean, histogram.passes);
  }
  if (table.simulated_trials == 0) return may_be_unlisted(store, table, key) ? Value() : kZero;

  const Noise unseen = {.unseen = 3 / static_cast<double>(table.simulated_trials),
                        .trials = table.simulated_trials};
  return estimates.tally_of({kZero, 0, unseen}, histogram.passes);
}

Value extreme_key(Estimates& estimates, const Histogram& histogram, Value total, bool largest) {
  Store& store = estimates.store;
  const Table& table = histogram.table;
  if (!has_only_numbers(table) || !histogram.earlier_keys.empty() || histogram.may_have_gained_keys ||
      may_stay_empty(estimates, histogram))
    return {};

  const std::span printed = printed_entries(store, table, estimates.effort.tolerance);
  const Value last = (largest ? printed.back() : printed.front()).first;
  const bool is_endless = !table.rest.is_zero();
  const bool knows_tail = table.rest_is_above != table.rest_is_below && total.is(Type::statistic) &&
                          estimates.statistics[total].is_mean && !estimates.statistics[total].noise;
  if (table.simulated_trials > 0 || (is_endless && !knows_tail))
    return estimates.statistics.add({.value = last, .if_complete = last});

  const Quantity mean = mean_of_extreme(store, histogram, largest);
  if (!is_endless) return mean_statistic(estimates, mean, last);

  // The extreme moves by no more than all the items together were moved to make them listed ones.
  Quantity as_listed =
      table.rest *
      store.to_quantity((table.rest_is_above ? table.entries.back() : table.entries.front()).first);
  for (const auto& [key, count] : table.entries)
    as_listed += store.to_quantity(key) * store.to_quantity(count.value);
  const Quantity moved =
      store.to_quantity(estimates.statistics[total].value) - as_listed * store.to_integer(histogram.passes);
  return mean_statistic(estimates, between(mean, mean + moved), last);
}

Value quantile(Estimates& estimates, const Histogram& histogram, Value length, const Rational& share,
               const Rational& slack) {
  Store& store = estimates.store;
  const Table& table = histogram.table;
  if (!has_only_numbers(table) || share <= 0 || share >= 1 ||
      (table.rest_is_above && table.rest_is_below && !table.rest.is_zero()))
    return {};

  Quantity all =
      store.to_quantity(estimates.statistics.value_of(length)) / store.to_quantity(histogram.passes);
  if (table.simulated_trials > 0) {
    all = 0;
    for (const auto& [key, count] : table.entries) all += store.to_quantity(count.value);
  }

  // A simulated share is known to two standard errors.
  const double items = rough(all) * static_cast<double>(table.simulated_trials);
  const Rational doubt =
      items == 0 ? slack : Rational(2 * std::sqrt(Rational(share * (1 - share)).get_d() / items));
  std::array<Value, 3> found;
  const std::array<Rational, 3> marks = {share - doubt, share, share + doubt};
  Quantity below = table.rest_is_below ? table.rest : 0;
  for (const auto& [key, count] : table.entries) {
    below += store.to_quantity(count.value);
    for (size_t mark = 0; mark < marks.size(); ++mark) {
      const std::optional<int> side = (below - all * marks[mark]).sign();
      if (!found[mark].is_bound() && (mark == 2 ? side == 1 : side != -1)) found[mark] = key;
    }
  }
  if (!found[2].is_bound()) return {};

  const double width = store.to_double(found[2]) - store.to_double(found[0]);
  Statistic statistic = {.value = found[1], .form = Statistic::Form::share, .spread = width};
  if (items > 0) {
    statistic.noise = {.deviations = {width / 4}, .trials = table.simulated_trials};
  } else if (found[0] != found[2]) {
    statistic.value = store.number(between(store.to_quantity(found[0]), store.to_quantity(found[2])));
    statistic.is_tied = true;
  }
  return estimates.statistics.add(std::move(statistic));
}

}  // namespace statesum::script
