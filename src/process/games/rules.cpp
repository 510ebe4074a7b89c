#include "process/games/rules.h"

#include "base/collections.h"
#include "process/states/header.h"
#include "process/sums/counters.h"
#include "program/model/outcomes.h"

namespace statesum {

void check_decisions(Exploration& exploration, const Query& query) {
  const Stepper::Decisions& decisions = exploration.source().decisions();
  if (decisions.empty()) return;

  const Program& program = exploration.instance().program();
  const Span place = program.span_of(*decisions.sites.begin());
  if (query.question != "prob" && query.question != "mean") {
    throw fault(fmt::format("a model that decides answers `prob` and `mean`, not `{}`", query.question),
                place);
  }
  if (query.goal == Query::Goal::none) {
    throw fault("the player has a decision to make, and no goal", place).help("add --maximize or --minimize");
  }

  const Observations& seen = exploration.instance().machine().runtime().seen;
  if (seen.has_required || seen.has_weighed) {
    throw fault(
        fmt::format("`decide` cannot be used together with `{}`", seen.has_required ? "require" : "weigh"),
        place)
        .help("the player could then steer which runs count; return a low score for such runs instead");
  }
  if (seen.has_shuffled && decisions.open) {
    throw fault("`decide` needs `sees=` in a model that uses `shuffle`", program.span_of(*decisions.open))
        .help(
            "the player would see the whole order; add `sees=` with what is in view, as in decide(options, "
            "sees=hand)");
  }
  if (decisions.hidden && decisions.has_player[0] && decisions.has_player[1]) {
    throw fault("`sees=` needs a game with one player", program.span_of(*decisions.hidden))
        .help(
            "with two, the best play may be to bluff at random; let the other side follow a rule of its own");
  }
}

DecisionProblem Payoffs::problem(const Graph& graph, std::span<const Owner> owners,
                                 const Query& query) const {
  using enum DecisionProblem::Endless;
  return {graph,
          owners,
          weights,
          rewards,
          ends,
          0,
          query.goal == Query::Goal::maximize,
          query.statistic == Query::Statistic::successes ? scores_zero : follows_rewards,
          query.wants_values};
}

Payoffs payoffs_of(Exploration& exploration, const Stage& stage, const Labels& labels) {
  Store& store = exploration.store();
  Payoffs payoffs = {labels.weights()};
  payoffs.ends = mapped(stage.ends, [&](const Stage::End& end) {
    const Value outcome = outcome_of_end(end.state);
    if (has_parts(outcome))
      throw fault("a player needs one number to maximize or minimize, not a tuple",
                  exploration.place_of_outcome(outcome));
    return EndValue{end.node, store.to_quantity(linear_form(store, outcome).constant)};
  });

  const std::array stages = {&stage};
  const CounterFlow counters(store, labels, stages);
  if (const std::optional<CounterId> uneven = counters.find_uneven_counter()) throw counter_is_read(*uneven);
  for (LabelId label = 0; label < labels.size(); ++label)
    payoffs.rewards.push_back(store.to_quantity(counters.reward(label)));
  return payoffs;
}

void expect_fit(std::span<const Quantity> numbers, const Arithmetic& arithmetic) {
  if (!arithmetic.is_bounded() && !std::ranges::all_of(numbers, &Quantity::is_exact))
    throw NeedsBounds{"the model computes with real numbers"};
}

void expect_fit(const Payoffs& payoffs, const Arithmetic& arithmetic) {
  expect_fit(payoffs.weights, arithmetic);
  expect_fit(payoffs.rewards, arithmetic);
  expect_fit(mapped(payoffs.ends, &EndValue::value), arithmetic);
}

}  // namespace statesum
