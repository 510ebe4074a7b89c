#include "script/outcome_mean.h"

#include "program/containers/arrays.h"
#include "program/model/outcomes.h"
#include "program/values/orders.h"
#include "program/values/scalars.h"
#include "script/driver.h"

namespace statesum::script {
namespace {

class StrictDriver : public Driver {
 public:
  using Driver::Driver;

 private:
  // A part that is left might have raised, and a question reports that.
  bool may_leave(const Parts::Running& running, Value unknown) override {
    using analysis::Effect;
    return analysis::is_harmless(running.effect) &&
           !(running.effect.has(Effect::raises) && estimates().is_drawn(unknown));
  }
};

std::optional<Totals> totals_of(Estimates& estimates, Value outcome) {
  Store& store = estimates.store;
  if (outcome.is(Type::array)) outcome = bare_list_of(store, outcome);
  if (estimates.trials.empty() || estimates.has_taken_limit() || is_scrambled(store, outcome))
    return std::nullopt;

  Totals totals = {.kept = 1, .is_tuple = has_parts(outcome)};
  for (Value part : outcome_parts(store, outcome)) {
    if (part.is(Type::statistic) && estimates.statistics[part].is_mean)
      part = estimates.statistics[part].value;
    if (!bare(store, part).is_finite()) return std::nullopt;
    totals.parts.push_back({store.to_quantity(bare(store, part))});
  }
  return totals;
}

class SolvedTrials : public Method {
 public:
  SolvedTrials(Totals totals, double states) : totals_(std::move(totals)), states_(states) {}

  Totals solve(const Arithmetic& arithmetic) override {
    const auto is_bounds = [](const Totals::Moments& part) { return part.sum.is_bounds(); };
    if (arithmetic.kind != Arithmetic::Kind::bounded && std::ranges::any_of(totals_.parts, is_bounds))
      throw NeedsBounds{"the mean of a trial does"};
    return totals_;
  }

  std::string route() const override { return "one trial of each loop"; }
  Work work() const override { return {route(), states_}; }
  std::vector<Passage> explain(bool /*with_table*/) override { return {}; }

 private:
  Totals totals_;
  double states_;
};

}  // namespace

bool may_have_trials(Instance& instance) {
  const auto uses = [&](const char* name) { return instance.may_use(name); };
  return instance.effect().has(analysis::Effect::draws) && !instance.effect().has(analysis::Effect::weighs) &&
         std::ranges::none_of(std::array{"decide", "tiling", "grid", "edges"}, uses);
}

std::unique_ptr<Method> mean_by_trials(const ModelFile& file, Settings settings, const Query& query,
                                       Budget& budget) {
  Effort effort(budget, settings.shortcuts);
  effort.accepts_bounds = query.accepts_bounds;
  effort.tolerance = query.tolerance;
  settings.use = Program::Use::trials;

  try {
    StrictDriver driver(file, std::move(settings), effort, budget);
    std::optional<Totals> totals = totals_of(driver.estimates(), driver.run());
    return totals ? std::make_unique<SolvedTrials>(std::move(*totals), effort.states()) : nullptr;
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault && failure.kind() != Failure::Kind::size) throw;
    return nullptr;
  }
}

}  // namespace statesum::script
