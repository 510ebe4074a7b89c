#include "process/process_method.h"

#include "process/endless/truncation.h"
#include "process/explain/explanation.h"
#include "process/games/best_play.h"
#include "process/games/large_game.h"
#include "process/sampling/sampling.h"
#include "process/states/header.h"
#include "process/sums/divisors.h"
#include "process/sums/summing.h"
#include "process/sums/thresholds.h"
#include "process/tables/table_route.h"
#include "program/undecided/linear.h"

namespace statesum {
namespace {

class ProcessMethod : public Method {
 public:
  ProcessMethod(Experiment& instance, const Query* query) : instance_(instance), query_(query) {}

  Totals solve(const Arithmetic& arithmetic) override {
    notes_.clear();
    begin_exploration();
    while (!is_by_table()) {
      try {
        return solve_by_machine(arithmetic);
      } catch (const tables::TurnWanted&) {
        table_->take_turn();
      }
    }
    notes_.clear();
    return table_->solve(arithmetic);
  }

  std::vector<SampledRun> sample(std::span<Dice> dice, const Arithmetic& arithmetic) override {
    if (!exploration_) {
      begin_exploration();
      try {
        truncation_->advance(Arithmetic::exact());
      } catch (const NeedsBounds& need) {
        throw fault(fmt::format("no exact sample can be drawn, since {}", need.reason))
            .help("stop the run at some bound");
      }
      start_ = exploration_->explorer().table().key(0);
      exploration_->explorer().free_tables();
      exploration_->explorer().stages().clear();
    }
    try {
      return sample_process(*exploration_, start_, dice, arithmetic);
    } catch (Failure& failure) {
      exploration_->diagnose(failure);
      throw;
    }
  }

  std::string route() const override { return is_by_table() || large_game_ ? work().route : "the machine"; }

  Work work() const override {
    return is_by_table() ? table_->work() : large_game_ ? large_game_->work() : exploration_->work();
  }
  bool refine() override { return !is_by_table() && truncation_->refine(); }
  bool is_cut_short() const override { return !is_by_table() && truncation_->is_cut_short(); }

  std::vector<Passage> explain(bool with_table) override { return explain_process(instance_, with_table); }

  std::vector<PickTable> policy() override { return best_play_->policy(); }

  std::vector<std::string> notes() override { return notes_; }

 private:
  Store& store() { return instance_.store(); }

  void begin_exploration() {
    if (exploration_) return;
    exploration_.emplace(instance_, query_, query_->measure, query_->goal != Query::Goal::none);
    exploration_->measure_divisors_by(measure_divisor);
    truncation_.emplace(*exploration_, *query_);
    best_play_.emplace(*exploration_, *query_);
    may_be_large_game_ = LargeGame::may_serve(instance_, *query_);
    if (tables::TableRoute::may_serve(instance_, *query_)) table_.emplace(*exploration_, *query_);
  }

  bool is_by_table() const { return table_ && table_->is_chosen(); }

  Totals solve_by_machine(const Arithmetic& arithmetic) {
    try {
      return explore_and_sum(arithmetic);
    } catch (Failure& failure) {
      exploration_->diagnose(failure);
      if (failure.is_time_or_memory() && arithmetic.is_exact() && exploration_->has_begun() &&
          exploration_->explorer().is_finished())
        failure.help("exact numbers grow long, so --float may be far cheaper");
      throw;
    }
  }

  void try_large_game(const Arithmetic& arithmetic) {
    const bool is_patient = instance_.machine().runtime().shortcuts.has(Shortcut::patience);
    truncation_->advance(arithmetic, is_patient ? LargeGame::kStatesToWaitFor : 0);
    const Stepper::Decisions& decisions = exploration_->source().decisions();
    const Explorer& explorer = exploration_->explorer();
    if (!decisions.open || decisions.hidden ||
        (explorer.is_finished() ? is_patient : explorer.has_early_cycle()))
      return;

    auto game = std::make_unique<LargeGame>(*exploration_, *query_);
    if (game->explore()) large_game_ = std::move(game);
  }

  Totals explore_and_sum(const Arithmetic& arithmetic) {
    if (std::exchange(may_be_large_game_, false)) try_large_game(arithmetic);
    if (large_game_) {
      notes_.emplace_back(
          "every draw made so far is in view; the game is too large to list what its picks use");
      return large_game_->solve(arithmetic);
    }

    while (true) {
      const std::optional<CutStage> cut = truncation_->advance(arithmetic);
      if (cut) return note_and_take(sum_up(*exploration_, *query_, &*cut, std::nullopt, arithmetic));
      if (query_->prefers_speed && arithmetic.is_exact() && has_long_numbers())
        throw NeedsBounds{"the exact numbers would be too long", true};

      // Each of these gives nothing if it has started the exploration again.
      const std::optional<Totals> totals =
          !exploration_->source().decisions().empty()           ? solve_decisions(arithmetic)
          : query_->statistic == Query::Statistic::extreme      ? solve_extreme(arithmetic)
          : query_->statistic == Query::Statistic::distribution ? solve_distribution(arithmetic)
                                                                : solve_plainly(arithmetic);
      if (totals) return *totals;
    }
  }

  // Each pass of a clock makes its numbers a few bits longer. With few states, it is taken in powers instead.
  bool has_long_numbers() const {
    constexpr double kFewStates = 64;
    constexpr double kMostBitSteps = 1e11;
    return std::ranges::any_of(stages_of(*exploration_), [](const Stage* stage) {
      const auto states = static_cast<double>(stage->graph.size());
      const auto passes =
          static_cast<double>(stage->is_clock() && !stage->is_endless() ? stage->most_passes() : 0);
      return states > kFewStates && states * passes * passes > kMostBitSteps;
    });
  }

  Totals note_and_take(Summed summed) {
    truncation_->learn(summed, notes_);
    if (summed.limit == Summed::Limit::exists)
      notes_.emplace_back("this is the limit as the loop's length grows without bound");
    if (summed.limit == Summed::Limit::averaged) {
      notes_.emplace_back(
          "the answer oscillates as the loop's length grows, so this is taken from the average over time");
    }
    return std::move(summed.totals);
  }

  Totals solve_plainly(const Arithmetic& arithmetic, std::optional<Value> extreme = std::nullopt) {
    exploration_->explorer().free_tables();
    return note_and_take(sum_up(*exploration_, *query_, nullptr, extreme, arithmetic));
  }

  std::optional<Totals> solve_decisions(const Arithmetic& arithmetic) {
    std::optional<Totals> totals = best_play_->solve(arithmetic);
    if (totals) notes_ = best_play_->notes();
    return totals;
  }

  std::optional<Totals> solve_distribution(const Arithmetic& arithmetic) {
    const std::vector<OpenOutcome> open = open_outcomes(*exploration_);
    const auto grows = [](const OpenOutcome& outcome) { return outcome.rises || outcome.falls; };
    if (open.empty()) return solve_plainly(arithmetic);

    if (std::ranges::any_of(open, grows)) {
      if (query_->measure != Measure::chance) {
        throw fault("there is no end to the outcomes, so their numbers of runs cannot be listed")
            .help("leave out --counts, to list their chances");
      }
      Totals rough = solve_plainly(Arithmetic::bounded());
      if (rough.kept.is_infinite()) return rough;
      if ((rough.unlisted / rough.kept).bounds().high_double() <= query_->tolerance / 2) {
        notes_.clear();
        return solve_plainly(arithmetic);
      }
    }
    notes_.clear();
    track_further(*exploration_, open);
    return std::nullopt;
  }

  std::optional<Totals> solve_extreme(const Arithmetic& arithmetic) {
    const int side = query_->wants_largest ? 1 : -1;
    std::optional<Value> best;
    for (const Stage* stage : stages_of(*exploration_)) {
      for (const Stage::End& end : stage->ends) {
        const Value outcome = outcome_of_end(end.state);
        if (outcome.is_number() &&
            (!best || (outcome != *best && compare_numbers(store(), outcome, *best) == side)))
          best = outcome;
      }
    }

    std::vector<OpenOutcome> open = open_outcomes(*exploration_);
    const auto is_unbounded = [&](const OpenOutcome& outcome) {
      return outcome.rises != outcome.falls && outcome.rises == (side > 0);
    };
    if (std::ranges::any_of(open, is_unbounded)) return Totals{.kept = 1, .extreme = Value::infinity(side)};

    std::erase_if(open, [&](const OpenOutcome& outcome) {
      const std::optional<Value> bound = linear_bound(store(), instance_.guesses(), outcome.outcome, -side);
      return best && bound && compare_numbers(store(), *bound, *best) != side;
    });
    if (!open.empty()) {
      track_further(*exploration_, open);
      return std::nullopt;
    }

    Totals totals = {.kept = best ? 1 : 0, .extreme = best};
    if (best && query_->measure == Measure::runs)
      totals.extreme_weight = solve_plainly(arithmetic, best).successes;
    return totals;
  }

  Experiment& instance_;
  const Query* query_;
  std::optional<Exploration> exploration_;
  std::optional<Truncation> truncation_;
  std::optional<tables::TableRoute> table_;
  std::string start_;  // the first state, for samples
  std::optional<BestPlay> best_play_;
  std::unique_ptr<LargeGame> large_game_;
  bool may_be_large_game_ = false;
  std::vector<std::string> notes_;
};

}  // namespace

std::unique_ptr<Method> make_process_method(Experiment& instance, const Query* query) {
  return std::make_unique<ProcessMethod>(instance, query);
}

}  // namespace statesum
