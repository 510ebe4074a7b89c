#include "script/trials/summing.h"

#include "base/collections.h"
#include "process/steps/indifference.h"
#include "program/undecided/linear.h"
#include "script/trials/one_pass.h"

namespace statesum::script {
namespace {

Totals solve(Context& context, OnePass& one_pass, Query query) {
  try {
    query.is_share = true;
    Totals totals = context.effort.solve(one_pass, query);
    if (!totals.unfinished.is_zero()) throw fault("some trials never end");
    return totals;
  } catch (const AnswerMatters&) {
    throw NotATrial{};
  }
}

std::vector<bool> only(const Trial& trial, std::span<const uint32_t> columns) {
  std::vector<bool> counted(trial.columns.size());
  for (const uint32_t column : columns) counted[column] = true;
  return counted;
}

class Summer {
 public:
  Summer(Context& context, Trial& trial)
      : context_(context),
        store_(context.store),
        trial_(trial),
        budget_(context.effort.budget_for(trial.place)) {}

  std::vector<Mean> means() {
    const std::vector<bool> counted =
        mapped(trial_.columns, [](const Column& column) { return column.habit->role != Role::histogram; });

    return means_of(counted, [&](const Values& yields) {
      Values amounts;
      for (uint32_t column = 0; column < yields.size(); ++column) {
        const bool is_sink =
            yields[column].is(Type::sink) && trial_.columns[column].habit->role == Role::sample;
        const bool is_tally = trial_.columns[column].habit->role == Role::tally;
        amounts.push_back(is_sink    ? store_.items(yields[column])[kSinkCount]
                          : is_tally ? amount_of(store_, yields[column])
                                     : kZero);
      }
      return amounts;
    });
  }

  Table table(uint32_t column) {
    Table table;
    bool has_counters = false;
    std::map<uint64_t, std::pair<Value, Quantity>> sums;
    for (const auto& [outcome, chance] : list_passes(column, table)) {
      Table::Row& row = table.rows.emplace_back(Table::Row{{}, chance});
      const Values& entries = store_.items(outcome);
      for (size_t place = 0; place < entries.size(); place += 2) {
        row.keys.push_back(entries[place]);
        Quantity& sum =
            sums.try_emplace(store_.key(entries[place]).bits(), entries[place], 0).first->second.second;
        has_counters |= entries[place + 1].is(Type::none);
        if (!has_counters) sum += chance * store_.to_quantity(entries[place + 1]);
      }
    }

    const auto has_several = [](const Table::Row& row) { return row.keys.size() > 1; };
    if (!table.rest.is_zero() && (has_counters || std::ranges::any_of(table.rows, has_several)))
      throw too_large("this histogram has no end of keys, and a trial may add to several", trial_.place);

    for (const auto& [bits, entry] : sums)
      table.entries.emplace_back(entry.first, Mean{store_.number(entry.second)});
    if (has_counters) sum_counters(column, table);
    return table;
  }

 private:
  std::vector<Mean> means_of(std::vector<bool> counted,
                             const std::function<Values(const Values&)>& amounts_of) {
    // An outcome has at least one part.
    OnePass one_pass(context_, trial_, *budget_, context_.effort.shortcuts, std::move(counted),
                     [&](const Values& yields) {
                       Values amounts = amounts_of(yields);
                       amounts.push_back(kZero);
                       return store_.tuple(amounts);
                     });
    const Totals totals =
        solve(context_, one_pass, {.question = "mean", .statistic = Query::Statistic::moments});

    std::vector<Mean> means;
    for (const Totals::Moments& part : std::span(totals.parts).first(totals.parts.size() - 1))
      means.push_back({store_.number(part.sum)});
    return means;
  }

  // Each outcome is key, amount, key, amount..., with None for an amount that is a counter.
  std::vector<Totals::Share> list_passes(uint32_t column, Table& table) {
    uint64_t beginning = 0;
    OnePass one_pass(context_, trial_, *budget_, context_.effort.shortcuts, only(trial_, {&column, 1}),
                     [&](const Values& yields) {
                       if (std::exchange(beginning, one_pass.beginnings()) != beginning) table = {};
                       Values entries = yields[column].is_bound() ? store_.items(yields[column]) : Values();
                       for (size_t place = 0; place < entries.size(); place += 2) {
                         table.only_counts &= entries[place + 1] == kOne;
                         if (entries[place + 1].is(Type::linear)) entries[place + 1] = Value::none();
                         if (!entries[place].is(Type::linear)) continue;
                         table.rest_is_above |= !linear_bound(store_, one_pass.guesses(), entries[place], -1);
                         table.rest_is_below |= !linear_bound(store_, one_pass.guesses(), entries[place], 1);
                       }
                       return store_.tuple(entries);
                     });

    // All the passes together may then meet a key that is not listed with at most that chance.
    const double tolerance = context_.effort.tolerance / store_.to_double(trial_.passes);
    Totals totals =
        solve(context_, one_pass,
              {.question = "dist", .statistic = Query::Statistic::distribution, .tolerance = tolerance});
    table.rest = totals.unlisted;
    return std::move(totals.outcomes);
  }

  void sum_counters(uint32_t column, Table& table) {
    std::map<uint64_t, size_t> places;
    for (const auto& [key, mean] : table.entries) places.emplace(store_.key(key).bits(), places.size());

    const std::vector<Mean> means = means_of(only(trial_, {&column, 1}), [&](const Values& yields) {
      Values amounts(places.size(), kZero);
      const Values& entries = store_.items(yields[column]);
      for (size_t place = 0; place < entries.size(); place += 2) {
        if (entries[place].is(Type::linear)) reject_counter(store_, entries[place]);
        amounts[places.at(store_.key(entries[place]).bits())] = entries[place + 1];
      }
      return amounts;
    });
    for (size_t place = 0; place < means.size(); ++place) table.entries[place].second = means[place];
  }

  Context& context_;
  Store& store_;
  Trial& trial_;
  std::shared_ptr<Budget> budget_;
};

// A few simulated passes may have missed a rare one that adds much, which then shows in the mean.
double likely_variance(const Store& store, const Mean& exact, const Mean* rough) {
  const double mean = store.to_double(exact.value);
  const double of_rare_event = std::abs(mean) * std::max(1 - std::abs(mean), 0.0);
  if (rough == nullptr) return std::max(of_rare_event, mean * mean);

  // What chance alone explains, up to four standard errors, must not make the output vary from run to run.
  const double missed = mean - store.to_double(rough->value);
  const double excess = missed * missed * static_cast<double>(rough->noise->trials) - 16 * rough->variance;
  return std::max(of_rare_event, rough->variance + std::max(excess, 0.0));
}

struct TooManyCases {};

}  // namespace

Findings sum_over_pass(Context& context, Trial& trial, const Findings& rough) {
  Summer summer(context, trial);
  Findings found = {summer.means()};
  for (uint32_t column = 0; column < trial.columns.size(); ++column) {
    found.means[column].variance = likely_variance(context.store, found.means[column], &rough.means[column]);
    if (trial.columns[column].habit->role != Role::histogram) continue;

    Table& table = found.tables[column] = summer.table(column);
    for (auto& [key, mean] : table.entries) mean.variance = likely_variance(context.store, mean, nullptr);
  }
  return found;
}

Value mean_square(Context& context, Trial& trial, uint32_t column) {
  const std::shared_ptr<Budget> budget = context.effort.budget_for(trial.place);
  OnePass one_pass(context, trial, *budget, context.effort.shortcuts, only(trial, {&column, 1}),
                   [&](const Values& yields) { return amount_of(context.store, yields[column]); });
  const Query query = {.question = "variance", .statistic = Query::Statistic::moments, .wants_squares = true};
  return context.store.number(solve(context, one_pass, query).parts[0].sum_of_squares);
}

std::optional<std::vector<Case>> cases_of(Context& context, Trial& trial,
                                          const std::vector<uint32_t>& columns, size_t most) {
  Store& store = context.store;
  const std::shared_ptr<Budget> budget = context.effort.budget_for(trial.place);
  std::set<uint64_t> seen;
  OnePass one_pass(
      context, trial, *budget, context.effort.shortcuts, only(trial, columns), [&](const Values& yields) {
        Values amounts;
        for (const uint32_t column : columns) {
          amounts.push_back(yields[column].is(Type::sink) ? store.items(yields[column])[kSinkCount]
                                                          : amount_of(store, yields[column]));
          if (amounts.back().is(Type::linear)) reject_counter(store, amounts.back());
        }
        const Value outcome = store.tuple(amounts);
        if (seen.insert(outcome.bits()).second && seen.size() > most) throw TooManyCases{};
        return outcome;
      });

  try {
    std::vector<Case> cases;
    for (const auto& [outcome, chance] :
         solve(context, one_pass, {.question = "dist", .statistic = Query::Statistic::distribution}).outcomes)
      cases.push_back({store.items(outcome), chance});
    return cases;
  } catch (const TooManyCases&) {
    return std::nullopt;
  }
}

}  // namespace statesum::script
