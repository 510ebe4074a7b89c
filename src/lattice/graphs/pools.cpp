#include "lattice/graphs/pools.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/collections.h"
#include "lattice/graphs/exchangeable.h"
#include "lattice/graphs/pool_laws.h"
#include "lattice/terms/calls.h"
#include "program/values/numeric.h"

namespace statesum::lattice {
namespace {

// With fewer readings, a running value for each costs less than the counts.
constexpr size_t kFewestDice = 4;
constexpr size_t kFewestReadings = 3;

constexpr size_t kMostDraws = 5000;
constexpr size_t kFewCards = 3;
constexpr size_t kMostSingleCards = 8;
constexpr size_t kMostHands = 4;
constexpr double kMostEntries = 1e7;

// The values of a unit that some columns cannot tell apart.
struct Classes {
  Urn urn;
  std::vector<size_t> rows;  // one of each class
};

class Pooler {
 public:
  Pooler(Runs& runs, const Asked& asked, Exchangeable found)
      : runs_(runs),
        terms_(runs.trace.terms),
        gates_(runs.gates),
        store_(terms_.store()),
        found_(std::move(found)),
        summand_{runs.assumptions.conditions(), runs.weights(), asked},
        laws_(terms_, summand_.weights) {}

  // False if a deck is read in a way that is too wide.
  bool pool_cards() {
    return std::ranges::all_of(runs_.trace.deals, [&](const Trace::Deal& deal) {
      if (runs_.counts_draws()) count_orders(deal);
      std::vector<const Group*> hands;
      for (const Group& group : found_.groups) {
        if (group.deal == &deal) hands.push_back(&group);
      }
      return hands.empty() || pool_hands(hands);
    });
  }

  void pool_dice() {
    for (const Group& group : found_.groups) {
      if (group.deal != nullptr) continue;
      if (sorting_of(group) != nullptr) {
        draw_in_order(group);
      } else if (!runs_.trace.pools_only_many ||
                 (group.units.size() >= kFewestDice && group.columns.size() >= kFewestReadings)) {
        draw_counts({&group});
      }
    }
  }

  void pool_keys(size_t sorting, const Pools::Chances& chances) {
    const Values& places = runs_.trace.sortings[sorting].ascending;
    const Values classes =
        laws_.in_order({mapped(chances, [](const auto& each) { return each.second; })}, std::ssize(places));
    const Value keys = store_.tuple(mapped(chances, [](const auto& each) { return each.first; }));
    for (size_t place = 0; place < places.size(); ++place)
      replace(places[place], item_of(keys, classes[place]));
    note("results", places.size(), chances.size(), "in ascending order");
  }

  std::optional<Summand> finish() && {
    if (is_too_wide_ || (summand_.notes.empty() && runs_.trace.deals.empty())) return std::nullopt;
    for (size_t number = 0; number < found_.readings.size(); ++number) {
      if (found_.readings[number].has_cancelled) new_parts_.try_emplace(number);
    }
    for (const auto& [number, parts] : new_parts_) rewrite(found_.readings[number], parts);
    return std::move(summand_);
  }

  // The cards of other hands would not come in that order.
  std::optional<size_t> sorting_among_hands() const {
    for (const Group& group : found_.groups) {
      const Reading* sorting = group.deal != nullptr ? sorting_of(group) : nullptr;
      if (sorting != nullptr && std::ranges::count(found_.groups, group.deal, &Group::deal) > 1)
        return sorting->sorting;
    }
    return std::nullopt;
  }

  const std::vector<size_t>& private_sortings() const { return found_.private_sortings; }

 private:
  void replace(Value term, Value stand_in) {
    if (is_term(term)) summand_.stand_ins[index_of(term)] = stand_in;
  }

  void note(std::string_view what, size_t size, size_t classes, std::string_view how) {
    summand_.notes.push_back(
        fmt::format("{} {} with {} classes of values are drawn {}", size, what, classes, how));
  }

  Value item_of(Value tuple, Value index) {
    const auto item = [&](ValueSpan own) { return store_.items(own[0])[own[1].as_small()]; };
    return gates_.tabulated(item, {tuple, index}, {Recipe::Kind::item, 1});
  }

  Value at_classes(Value column, const Classes& classes) {
    return store_.constant(Type::tuple,
                           mapped(classes.rows, [&](size_t row) { return store_.items(column)[row]; }));
  }

  const Reading* sorting_of(const Group& group) const {
    for (const auto& [number, column] : group.columns) {
      if (found_.readings[number].kind == Reading::Kind::sorting) return &found_.readings[number];
    }
    return nullptr;
  }

  void count_orders(const Trace::Deal& deal) {
    int64_t size = 0;
    for (const Value copies : store_.items(store_.items(deal.law)[1])) size += copies.as_small();
    Integer orders = 1;
    for (int64_t card = 0; card < std::ssize(deal.cards); ++card) orders *= gmp_word(size - card);
    summand_.weights.push_back(store_.integer(orders));
  }

  // The classes are ordered by the columns with the fewest values, such as one for each suit, so that what
  // reads only some classes is soon done. A sorting goes before them all.
  Classes classes_of(const std::vector<const Group*>& groups) {
    std::vector<std::tuple<size_t, uint32_t, uint64_t>> columns;
    for (const Group* group : groups) {
      for (const auto& [number, column] : group->columns) {
        const Reading& reading = found_.readings[number];
        const size_t values = store_.items(make_domain(store_, store_.items(column))).size();
        columns.emplace_back(reading.kind == Reading::Kind::sorting ? 0 : values, index_of(reading.term),
                             column.bits());
      }
    }
    std::ranges::sort(columns);

    const Values& weights = store_.items(store_.items(groups[0]->law)[1]);
    std::map<std::vector<uint64_t>, std::pair<size_t, Rational>> by_values;
    for (size_t row = 0; row < weights.size(); ++row) {
      if (weights[row] == kZero) continue;
      const auto value_in = [&](const auto& column) {
        return store_.items(Value::from_bits(std::get<2>(column)))[row].bits();
      };
      by_values.try_emplace(mapped(columns, value_in), row, 0).first->second.second +=
          store_.to_rational(weights[row]);
    }

    Classes classes = {{.is_deck = groups[0]->deal != nullptr}};
    for (const auto& [row, weight] : by_values | std::views::values) {
      classes.rows.push_back(row);
      classes.urn.weights.push_back(weight);
    }
    return classes;
  }

  bool pool_hands(const std::vector<const Group*>& hands) {
    Values cards;
    for (const Group* hand : hands) cards.insert(cards.end(), hand->units.begin(), hand->units.end());
    if (sorting_of(*hands[0]) != nullptr) return draw_in_order(*hands[0]);
    if (cards.size() > (runs_.trace.pools_only_many ? kFewCards : 2) && hands.size() <= kMostHands &&
        draw_counts(hands))
      return true;
    if (cards.size() <= kMostSingleCards) laws_.deal_singly(hands[0]->law, cards);
    return cards.size() <= kMostSingleCards;
  }

  bool draw_in_order(const Group& group) {
    const Classes classes = classes_of({&group});
    const auto size = static_cast<double>(group.units.size());
    const auto count = static_cast<double>(classes.rows.size());
    is_too_wide_ |= size * count * (size * size / 3 + count) > kMostEntries;
    if (is_too_wide_) return false;

    const Reading& sorting = *sorting_of(group);
    const Value values = at_classes(store_.items(group.law)[0], classes);
    const Value keys = at_classes(sorting.parts.begin()->second.first, classes);
    const Values drawn = laws_.in_order(classes.urn, std::ssize(group.units));
    for (size_t place = 0; place < drawn.size(); ++place) {
      replace(group.units[place], item_of(values, drawn[place]));
      replace(runs_.trace.sortings[sorting.sorting].ascending[place], item_of(keys, drawn[place]));
    }
    note(classes.urn.is_deck ? "cards" : "dice", drawn.size(), classes.rows.size(), "in ascending order");
    return true;
  }

  // A sum of reals has no table of its values.
  bool has_rational_sums(const Group& group) const {
    return std::ranges::all_of(group.columns, [&](const auto& each) {
      const Reading& reading = found_.readings[each.first];
      const bool is_number = reading.kind != Reading::Kind::both && reading.kind != Reading::Kind::alone;
      return !is_number || (std::ranges::all_of(store_.items(each.second), &Value::is_rational) &&
                            (reading.kind != Reading::Kind::sum || !reading.term.is_bound() ||
                             gates_.extent(reading.term, 1)));
    });
  }

  bool draw_counts(const std::vector<const Group*>& hands) {
    const Classes classes = classes_of(hands);
    const auto sizes = mapped(hands, [](const Group* hand) -> int64_t { return std::ssize(hand->units); });
    const auto largest = static_cast<double>(std::ranges::max(sizes));
    if (largest * largest * static_cast<double>(classes.rows.size()) > kMostEntries ||
        !std::ranges::all_of(hands, [&](const Group* hand) { return has_rational_sums(*hand); }))
      return false;

    const std::vector<Values> counts = laws_.counts(classes.urn, sizes);
    for (size_t hand = 0; hand < hands.size(); ++hand) {
      use_counts(*hands[hand], classes, counts[hand]);
      note(classes.urn.is_deck ? "cards" : "dice", sizes[hand], classes.rows.size(), "a class at a time");
    }
    return true;
  }

  void use_counts(const Group& group, const Classes& classes, const Values& counts) {
    const Value values = at_classes(store_.items(group.law)[0], classes);
    if (group.units.size() == 1) {
      Value index = kZero;
      for (int64_t place = 1; place < std::ssize(counts); ++place)
        index = terms_.sum(index, terms_.product(counts[place], Value::small(place)));
      return replace(group.units[0],
                     item_of(values, gates_.confined(index, gates_.up_to(std::ssize(counts) - 1))));
    }

    for (const Value unit : group.units) replace(unit, store_.items(values)[0]);
    for (const auto& [number, column] : group.columns) {
      Reading& reading = found_.readings[number];
      for (const Value unit : group.units) reading.parts.erase(index_of(unit));
      add_parts(reading, store_.items(at_classes(column, classes)), counts, std::ssize(group.units),
                new_parts_[number]);
    }
  }

  // The value whose classes need no count. An amount must not be negative.
  Value base_of(const Reading& reading, const Values& values) const {
    if (reading.kind == Reading::Kind::both) return kTrue;
    const int side = reading.kind == Reading::Kind::minimum ? -1 : 1;
    const Value least =
        std::ranges::min(values, [&](Value a, Value b) { return compare_numbers(store_, a, b) * side < 0; });
    const Value most =
        std::ranges::max(values, [&](Value a, Value b) { return compare_numbers(store_, a, b) < 0; });
    const bool is_free = reading.kind == Reading::Kind::sum && reading.term.is_bound();
    return is_free && std::ranges::count(values, most) > std::ranges::count(values, least) ? most : least;
  }

  void add_parts(const Reading& reading, const Values& values, const Values& counts, int64_t size,
                 Values& parts) {
    const Reading::Kind kind = reading.kind;
    const Value base = base_of(reading, values);
    parts.push_back(kind == Reading::Kind::sum ? product_of(store_, base, Value::small(size)) : base);
    for (size_t index = 0; index < values.size(); ++index) {
      if (values[index] == base) continue;
      if (kind == Reading::Kind::sum) {
        parts.push_back(terms_.product(counts[index], difference_of(store_, values[index], base)));
      } else {
        parts.push_back(terms_.choice(test_option(terms_, counts[index], kZero), base, values[index]));
      }
    }
  }

  void rewrite(const Reading& reading, Values parts) {
    parts.insert(parts.end(), reading.others.begin(), reading.others.end());
    for (const auto& [unit, entry] : reading.parts)
      parts.insert(parts.end(), entry.second.begin(), entry.second.end());
    if (!reading.term.is_bound()) {
      (reading.kind == Reading::Kind::sum ? summand_.asked.amounts : summand_.conditions) = std::move(parts);
      return;
    }

    Value whole = parts[0];
    for (const Value part : std::span(parts).subspan(1)) {
      whole = reading.kind == Reading::Kind::sum    ? terms_.sum(whole, part)
              : reading.kind == Reading::Kind::both ? terms_.both(whole, part)
                                                    : terms_.extreme(terms_[reading.term].kind, whole, part);
    }
    const bool is_long = reading.kind == Reading::Kind::sum && is_linear(terms_, whole);
    replace(reading.term, is_long ? gates_.confined(whole, gates_.domain(reading.term)) : whole);
  }

  Runs& runs_;
  Terms& terms_;
  Gates& gates_;
  Store& store_;
  Exchangeable found_;
  Summand summand_;
  PoolLaws laws_;
  std::map<size_t, Values> new_parts_;  // by reading
  bool is_too_wide_ = false;
};

}  // namespace

std::optional<Summand> Pools::plain(Runs& runs, const Asked& asked) const {
  if (!trace_.deals.empty()) return std::nullopt;
  return Summand{runs.assumptions.conditions(), runs.weights(), asked};
}

const std::optional<Pools::Chances>& Pools::chances_of_keys(size_t sorting) {
  if (const auto known = chances_.find(sorting); known != chances_.end()) return known->second;
  const Values& keys = trace_.sortings[sorting].keys;
  std::optional<Chances> chances = find_chances_(*draws_, keys[0]);
  const auto is_alike = [&](Value key) { return chances && find_chances_(*draws_, key) == chances; };
  if (!std::ranges::all_of(std::span(keys).subspan(1), is_alike)) chances.reset();
  return chances_[sorting] = std::move(chances);
}

// A watched term must keep the place of its draw.
std::optional<Summand> Pools::pooled(Runs& runs, const Asked& asked) {
  if (trace_.deals.empty() &&
      (trace_.unknowns.size() > kMostDraws || !asked.watched.empty() || !trace_.may_pool))
    return std::nullopt;
  if (!draws_) draws_.emplace(trace_);

  const std::vector<size_t> all = all_indexes<size_t>(trace_.sortings.size());
  for (std::set<size_t> closed(all.begin(), all.end());;) {
    std::optional<Exchangeable> found = find_exchangeable(runs, *draws_, asked, closed);
    if (!found) return std::nullopt;
    Pooler pooler(runs, asked, std::move(*found));

    const std::vector<size_t>& sortings = pooler.private_sortings();
    const auto unlike =
        std::ranges::find_if(sortings, [&](size_t sorting) { return !chances_of_keys(sorting); });
    if (const std::optional<size_t> unfit =
            unlike != sortings.end() ? *unlike : pooler.sorting_among_hands()) {
      closed.erase(*unfit);
      continue;
    }

    if (!pooler.pool_cards()) return std::nullopt;
    pooler.pool_dice();
    for (const size_t sorting : sortings) pooler.pool_keys(sorting, *chances_of_keys(sorting));
    return std::move(pooler).finish();
  }
}

}  // namespace statesum::lattice
