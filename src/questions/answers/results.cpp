#include "questions/answers/results.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>
#include "base/collections.h"
#include "program/containers/mappings.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

using Shares = std::vector<Totals::Share>;

Failure nothing_kept(const Query& query) {
  return fault(fmt::format("no run is kept and ends, so `{}` has no answer", query.question))
      .help("check the conditions given to require(); `count` and `total` answer 0 for such a model");
}

// Bounds are cut back to what the number is known to be.
Quantity clamped(const Quantity& number, const Rational& lowest, const std::optional<Rational>& highest) {
  if (!number.is_bounds()) return number;
  Interval low = number.bounds().low();
  Interval high = number.bounds().high();
  if ((low - Interval(lowest)).sign() == -1) low = Interval(lowest);
  if (highest && (high - Interval(*highest)).sign() == 1) high = Interval(*highest);
  return Interval::hull(low, high);
}

Quantity share_of(const Quantity& weight, const Totals& totals) {
  return clamped(weight / totals.kept, 0, Rational(1));
}

Quantity moment(const Query& query, const Totals::Moments& part, const Quantity& kept) {
  Quantity mean = part.sum / kept;
  if (!query.wants_squares) return mean;
  if (mean.is_infinite()) throw fault("the mean is infinite, so there is no variance");
  return clamped(part.sum_of_squares / kept - mean * mean, 0, std::nullopt);
}

// Equal outcomes become one, in ascending order. Two reals that bounds cannot tell apart are an error.
Shares merge_outcomes(Store& store, const Shares& shares) {
  Shares merged;
  std::unordered_map<uint64_t, size_t> place_of;
  for (const Totals::Share& share : shares) {
    if (share.weight.is_zero()) continue;
    const auto [entry, is_new] = place_of.try_emplace(store.key(share.outcome).bits(), merged.size());
    if (is_new) {
      merged.push_back(share);
    } else {
      merged[entry->second].weight += share.weight;
    }
  }
  std::ranges::sort(
      merged, [&](const auto& a, const auto& b) { return ascending_order(store, a.outcome, b.outcome) < 0; });
  return merged;
}

// The places of the outcomes, from the likeliest down. Bounds are ranked by their low ends.
std::vector<size_t> rank(const Shares& shares) {
  std::vector<Quantity> keys;
  for (const Totals::Share& share : shares) {
    if (share.weight.is_residue()) throw NoInverse{};
    keys.push_back(share.weight.is_bounds() ? share.weight.bounds().low() : share.weight);
  }
  std::vector<size_t> order = all_indexes<size_t>(keys.size());
  std::ranges::stable_sort(
      order, [&](size_t a, size_t b) { return !keys[b].is_infinite() && (keys[a] - keys[b]).sign() == 1; });
  return order;
}

void list_outcomes(Store& store, const Query& query, const Totals& totals, std::optional<uint64_t> top,
                   Results& results) {
  const Shares shares = merge_outcomes(store, totals.outcomes);
  if (shares.empty() && totals.unlisted.is_zero() && totals.unfinished.is_zero()) throw nothing_kept(query);
  const auto scaled = [&](const Quantity& weight) {
    return query.is_share ? share_of(weight, totals) : weight;
  };

  std::vector<size_t> listed = all_indexes<size_t>(shares.size());
  if (top || totals.is_endless) listed = rank(shares);

  // Bounds on a sum of the unlikeliest outcomes come out narrowest when they are added up directly.
  Quantity rest = totals.unlisted;
  const auto is_negligible = [&](size_t place) {
    return totals.is_endless && scaled(rest + shares[place].weight).bounds().high_double() <= query.tolerance;
  };
  for (; !listed.empty() && (listed.size() > top.value_or(SIZE_MAX) || is_negligible(listed.back()));
       listed.pop_back()) {
    rest += shares[listed.back()].weight;
  }
  if (!top) std::ranges::sort(listed);

  for (const size_t place : listed)
    results.outcomes.emplace_back(to_repr(store, shares[place].outcome), scaled(shares[place].weight));
  results.rest = scaled(rest);
}

std::vector<std::vector<Chances>> list_cells(Store& store, const Totals& totals) {
  if (totals.successes.is_zero()) throw fault("no run succeeds, so `marginals` has no answer");

  std::vector<std::vector<Chances>> rows;
  for (const std::vector<Shares>& row : totals.cells) {
    std::vector<Chances>& cells = rows.emplace_back();
    for (const Shares& cell : row) {
      Quantity all;
      for (const Totals::Share& share : cell) all += share.weight;

      Chances& chances = cells.emplace_back();
      for (const Totals::Share& share : merge_outcomes(store, cell)) {
        chances.emplace_back(to_repr(store, share.outcome), clamped(share.weight / all, 0, Rational(1)));
      }
    }
  }
  return rows;
}

Results list_links(Store& store, const Totals& totals) {
  const std::vector<std::vector<Chances>> cells = list_cells(store, totals);
  Results results;
  for (const Value ends : *totals.links) {
    const Chances& chances = cells[0][results.links.size()];
    const auto kept = std::ranges::find(chances, "True", &Chances::value_type::first);
    results.links.push_back({to_repr(store, store.items(ends)[0]), to_repr(store, store.items(ends)[1]),
                             kept == chances.end() ? Quantity() : kept->second});
  }
  return results;
}

}  // namespace

Results work_out(Store& store, const Query& query, const Totals& totals, std::optional<uint64_t> top) {
  if (query.is_share && totals.kept.is_zero()) throw nothing_kept(query);

  Results results;
  switch (query.statistic) {
    case Query::Statistic::successes:
      if (query.wants_cells && totals.links) return list_links(store, totals);
      if (query.wants_cells) return {.cells = list_cells(store, totals)};
      results.number = query.is_share ? share_of(totals.successes, totals) : totals.successes;
      break;
    case Query::Statistic::moments:
      for (const Totals::Moments& part : totals.parts)
        results.parts.push_back(moment(query, part, totals.kept));
      if (totals.is_tuple && results.parts.empty()) throw fault("the outcome is an empty tuple");
      if (!totals.is_tuple) results.number = std::exchange(results.parts, {})[0];
      return results;
    case Query::Statistic::distribution:
      list_outcomes(store, query, totals, top, results);
      break;
    case Query::Statistic::extreme:
      if (!totals.extreme) throw nothing_kept(query);
      results.number = store.to_quantity(*totals.extreme);
      results.runs = totals.extreme_weight;
      break;
  }
  if (query.is_share && !totals.unfinished.is_zero())
    results.unfinished = share_of(totals.unfinished, totals);
  return results;
}

}  // namespace statesum
