#include "native/method.h"

#include <fmt/format.h>

#include "base/collections.h"
#include "base/text.h"
#include "chain/paths/prospects.h"
#include "engine/explorer.h"
#include "native/source.h"
#include "numbers/lottery.h"
#include "process/sums/staged_sums.h"
#include "process/sums/unfinished.h"
#include "program/analysis/names.h"
#include "program/model/outcomes.h"
#include "program/values/printing.h"

namespace statesum::native {
namespace {

using Kind = NativeSource::Kind;
using Statistic = Query::Statistic;

class NativeMethod : public Method {
 public:
  NativeMethod(detail::ErasedModel& model, const Query& query, Store& store)
      : query_(query), store_(store), budget_(store.budget()), source_(model, query) {}

  Totals solve(const Arithmetic& arithmetic) override {
    explore();
    const std::vector<const Stage*> stages = mapped(stages_, [](const Stage& stage) { return &stage; });
    const std::vector<Quantity> weights =
        sum_through_stages({stages, source_.weights(), 1}, outputs_, arithmetic, budget_).at_outputs;

    Totals totals = {.parts = {{}}};
    for (size_t index = 0; index < ends_.size(); ++index) add_end(ends_[index], weights[index], totals);
    for (size_t index = ends_.size(); index < weights.size(); ++index) totals.unfinished += weights[index];
    totals.kept += totals.unfinished;
    return totals;
  }

  std::vector<SampledRun> sample(std::span<Dice> dice, const Arithmetic& arithmetic) override {
    const Prospects::Rules rules = {[&](LabelId label) { return source_.weights()[label]; },
                                    [&](std::string_view end) {
                                      return NativeSource::kind_of(end) != Kind::dropped &&
                                             outcome_of(end).as_word() == 1;
                                    }};
    Prospects prospects(source_, rules, arithmetic, budget_);
    if (prospects.of(source_.start()).is_zero()) return {};

    return mapped(dice, [&](Dice& own) { return walk(prospects, own, arithmetic.bits); });
  }

  std::vector<Passage> explain(bool /*with_table*/) override {
    explore();
    uint64_t states = 0;
    uint64_t moves = 0;
    for (const Stage& stage : stages_) {
      states += stage.graph.size();
      moves += stage.graph.edge_count();
    }
    return {{"Method",
             {fmt::format("a chain of {} states and {} moves", with_commas(states), with_commas(moves))}}};
  }

  std::string route() const override {
    return source_.counts_steps() ? "a chain with the steps in its states" : "";
  }

 private:
  void explore() {
    if (!stages_.empty()) return;
    Explorer explorer(source_, source_.start(), budget_);
    explorer.explore();
    stages_ = std::move(explorer.stages());

    for (size_t stage = 0; stage < stages_.size(); ++stage) {
      for (const Stage::End& end : stages_[stage].ends) {
        if (NativeSource::kind_of(end.state) == Kind::dropped) continue;
        outputs_.push_back({stage, end.node});
        ends_.push_back(end.state);
      }
    }

    // With a clock, every run ends.
    if (query_.is_share && stages_.size() == 1) cut_off_trapped_runs(stages_[0]);
  }

  void cut_off_trapped_runs(Stage& stage) {
    const std::vector<bool> trapped = find_trapped(stage, budget_);
    const std::vector<NodeId> nodes = marked_nodes(trapped);
    if (nodes.empty()) return;
    if (query_.statistic == Statistic::moments)
      throw fault(fmt::format("some runs never end, so they have no outcome for `{}`", query_.question));

    if (!have_only_chances(stage, nodes, source_.weights()))
      throw fault("some runs never end, and their chances do not add up to 1")
          .help("give the rest to drop()");

    for (const NodeId node : nodes) outputs_.push_back({0, node});
    stage = without_edges_from(stage, trapped);
  }

  Value outcome_of(std::string_view end) const {
    const Rational& total = source_.carry_of(end).total;
    const bool is_truth = NativeSource::kind_of(end) == Kind::truth && (total == 0 || total == 1);
    const Value outcome = is_truth ? Value::boolean(total == 1) : store_.rational(total);
    check_outcome(store_, query_, outcome, {});
    return outcome;
  }

  void add_end(std::string_view end, const Quantity& weight, Totals& totals) const {
    const Carry& carry = source_.carry_of(end);
    if (carry.power == 0) totals.kept += weight;
    if (carry.power == 1) totals.parts[0].sum += carry.sign == 1 ? weight : -weight;
    if (carry.power == 2) totals.parts[0].sum_of_squares += carry.sign == 1 ? weight : -weight;

    const Value outcome = outcome_of(end);
    if (query_.statistic == Statistic::successes && outcome.as_word() == 1) totals.successes += weight;
    if (query_.statistic == Statistic::distribution) totals.outcomes.push_back({outcome, weight});
    if (query_.statistic != Statistic::extreme) return;

    const int side = query_.wants_largest ? 1 : -1;
    const int order = totals.extreme ? side * cmp(carry.total, store_.to_rational(*totals.extreme)) : 1;
    if (order > 0) {
      totals.extreme = outcome;
      totals.extreme_weight = weight;
    } else if (order == 0) {
      *totals.extreme_weight += weight;
    }
  }

  // The draws are the places of its moves among those of their states. All states are explored already.
  SampledRun walk(Prospects& prospects, Dice& dice, int bits) {
    SampledRun sampled_run;
    std::string state = source_.start();
    Transitions moves;
    while (place_of(state) != Place::end) {
      budget_.poll();
      moves.clear();
      source_.expand(std::array{std::string_view(state)}, moves);

      std::vector<Interval> weights;
      weights.reserve(moves.size());
      for (size_t move = 0; move < moves.size(); ++move)
        weights.push_back(source_.weights()[moves.label(move)].bounds(bits) *
                          prospects.of(moves.successor(move)));

      const size_t move = Lottery(weights).winner(dice.roll());
      if (!source_.is_over(state)) sampled_run.draws.push_back(std::to_string(source_.moves_taken()[move]));
      state = moves.successor(move);
    }
    sampled_run.outcome = to_repr(store_, outcome_of(state));
    return sampled_run;
  }

  const Query& query_;
  Store& store_;
  Budget& budget_;
  NativeSource source_;

  std::vector<Stage> stages_;
  std::vector<std::string> ends_;
  std::vector<StageNode> outputs_;  // the ends, and then the states from which no run ends
};

}  // namespace

std::unique_ptr<Method> make_method(detail::ErasedModel& model, const Query& query, Store& store) {
  return std::make_unique<NativeMethod>(model, query, store);
}

}  // namespace statesum::native
