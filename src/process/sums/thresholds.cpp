#include "process/sums/thresholds.h"

#include "process/states/header.h"
#include "process/sums/counters.h"
#include "process/sums/staged_sums.h"
#include "program/model/outcomes.h"

namespace statesum {

std::vector<OpenOutcome> open_outcomes(Exploration& exploration) {
  Store& store = exploration.store();
  const std::vector<const Stage*> stages = stages_of(exploration);
  std::vector<std::pair<StageNode, Value>> ends;
  for (size_t stage = 0; stage < stages.size(); ++stage) {
    for (const Stage::End& end : stages[stage]->ends) {
      const Value outcome = outcome_of_end(end.state);
      if (find_linear(store, outcome)) ends.push_back({{stage, end.node}, outcome});
    }
  }
  if (ends.empty()) return {};

  const auto growth =
      CounterFlow(store, exploration.source().labels(), stages).growth_at_ends(store.budget());
  std::vector<OpenOutcome> outcomes;
  for (const auto& [place, outcome] : ends) {
    OpenOutcome& open = outcomes.emplace_back(OpenOutcome{outcome});
    for (const LinearTerm& term : terms_of_outcome(store, outcome)) {
      auto [rises, falls] = growth.at({place.stage, place.node})[term.slot];
      open.growing.push_back({term.counter, rises == falls ? 0 : rises ? 1 : -1});
      if (sign_of(store, term.coefficient) < 0) std::swap(rises, falls);
      open.rises |= rises;
      open.falls |= falls;
    }
  }
  return outcomes;
}

void track_further(Exploration& exploration, std::span<const OpenOutcome> outcomes) {
  constexpr int64_t kFirstStep = 16;

  // A counter gets the direction in which it grows at any end, or 0 if there is none or there are two.
  std::map<CounterId, std::set<int>> directions;
  for (const OpenOutcome& outcome : outcomes) {
    for (const auto& [counter, direction] : outcome.growing) directions[counter].insert(direction);
  }

  for (auto& [counter, signs] : directions) {
    signs.erase(0);
    const int sign = signs.size() == 1 ? *signs.begin() : 0;
    const auto kind = sign > 0   ? CounterRule::Kind::above
                      : sign < 0 ? CounterRule::Kind::below
                                 : CounterRule::Kind::never;
    CounterRule rule = exploration.instance().guesses().counter(counter);
    const bool fits = rule.kind == CounterRule::Kind::always || rule.kind == kind;
    rule.kind = fits ? kind : CounterRule::Kind::never;
    if (rule.kind != CounterRule::Kind::never) {
      if (std::abs(rule.threshold) > Value::kLargestSmall / 2) {
        throw too_large(fmt::format("`{}` would have to be followed past 2**61 to list the outcomes",
                                    exploration.instance().program().counters()[counter].name))
            .help("count in larger units, and scale the result as it is returned");
      }
      rule.threshold += sign * std::max(kFirstStep, std::abs(rule.threshold));
    }
    exploration.set_rule(counter, rule);
  }
}

bool may_equal(Store& store, const Guesses& guesses, Value plain, Value open) {
  if (open.is(Type::linear)) {
    if (!plain.is_finite()) return false;
    return std::ranges::none_of(std::array{1, -1}, [&](int side) {
      const std::optional<Value> bound = linear_bound(store, guesses, open, side);
      return bound && compare_numbers(store, plain, *bound) != side;
    });
  }
  if (!find_linear(store, open)) return store.key(plain) == store.key(open);

  return plain.type() == open.type() &&
         std::ranges::equal(store.items(plain), store.items(open),
                            [&](Value a, Value b) { return may_equal(store, guesses, a, b); });
}

}  // namespace statesum
