#include "process/sums/summing.h"

#include <deque>
#include <map>

#include "process/states/header.h"
#include "process/sums/moments.h"
#include "process/sums/thresholds.h"
#include "process/sums/unfinished.h"
#include "program/model/outcomes.h"
#include "program/values/errors.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

// One term of a total: the weight at an output, times a factor.
struct Contribution {
  enum class Total { kept, unfinished, successes, sum, sum_of_squares, outcome, unlisted, unexplored };

  Total total;
  size_t output;
  Quantity factor;
  size_t part = 0;
  Value outcome;
};

using Total = Contribution::Total;

// Equal, or not told apart by their bounds.
bool agree(const Quantity& a, const Quantity& b) {
  if (a.is_infinite() || b.is_infinite()) return a == b;
  const Quantity difference = a - b;
  return difference.is_residue() ? difference == difference + difference : difference.sign().value_or(0) == 0;
}

bool agree(const Totals& a, const Totals& b) {
  const auto same_moments = [](const Totals::Moments& x, const Totals::Moments& y) {
    return agree(x.sum, y.sum) && agree(x.sum_of_squares, y.sum_of_squares);
  };
  const auto same_share = [](const Totals::Share& x, const Totals::Share& y) {
    return agree(x.weight, y.weight);
  };
  return agree(a.successes, b.successes) && std::ranges::equal(a.parts, b.parts, same_moments) &&
         std::ranges::equal(a.outcomes, b.outcomes, same_share);
}

class Summing {
 public:
  Summing(Exploration& exploration, const Query& query, const CutStage* cut, std::optional<Value> extreme)
      : exploration_(exploration),
        store_(exploration.store()),
        labels_(exploration.source().labels()),
        query_(query),
        cut_(cut),
        extreme_(extreme),
        stages_(stages_of(exploration)) {
    if (cut != nullptr) stages_.push_back(&cut->stage);
    survey_ends();
    if (query.is_share) cut_off_trapped_runs();
    if (query.statistic == Query::Statistic::moments && !symbolic_.empty()) {
      counters_.emplace(store_, labels_, stages_);
      moments_.emplace(*counters_, query.wants_squares ? 2 : 1);
    }

    for (size_t stage = 0; stage < stages_.size(); ++stage) {
      for (const Stage::End& end : stages_[stage]->ends)
        add_end({stage, end.node}, outcome_of_end(end.state), 1);
    }
    for (const StageNode& node : trapped_) add_unfinished(node, 1);
    if (cut != nullptr) {
      for (const Loose& loose : cut->loose) add_loose(loose);
    }
    if (query.statistic != Query::Statistic::distribution) gather_sums();
  }

  Summed solve(const Arithmetic& arithmetic, const ClockSolver* clock_solver) {
    const std::vector<const Stage*> stages = moments_ ? moments_->stages() : stages_;
    const std::vector<Quantity> weights = moments_ ? moments_->weights() : labels_.weights();
    const bool chances_only = query_.measure == Measure::chance && !moments_ && !runtime().seen.has_weighed &&
                              exploration_.source().windows().empty();
    const StageSums flow = sum_through_stages(
        {stages, weights, store_.to_quantity(exploration_.first_weight()), chances_only, clock_solver, sums_},
        outputs_, arithmetic, store_.budget());

    Summed summed = add_up(flow.at_outputs);
    if (std::ranges::any_of(stages_, &Stage::is_endless)) summed.limit = judge_limit(flow, summed.totals);
    return summed;
  }

 private:
  Runtime& runtime() const { return exploration_.instance().machine().runtime(); }

  void survey_ends() {
    keeps_all_ = query_.measure == Measure::chance && !runtime().seen.has_weighed &&
                 (cut_ == nullptr || cut_->keeps_all_runs);
    for (const Stage* stage : stages_) {
      for (const Stage::End& end : stage->ends) {
        const Value outcome = outcome_of_end(end.state);
        keeps_all_ &= outcome.is_bound();
        if (find_linear(store_, outcome)) symbolic_.push_back(outcome);
      }
    }
  }

  void cut_off_trapped_runs() {
    for (size_t index = 0; index < stages_.size(); ++index) {
      const Stage& stage = *stages_[index];
      if (stage.is_clock()) continue;

      const std::vector<bool> trapped = find_trapped(stage, store_.budget());
      const std::vector<NodeId> nodes = marked_nodes(trapped);
      if (nodes.empty()) continue;

      if (runtime().seen.has_weighed && !have_only_chances(stage, nodes, labels_.weights()))
        throw fault("some runs never end and keep calling weigh(), so they have no weight");
      if (query_.statistic == Query::Statistic::moments) {
        directions_.insert(
            direction_of_trapped(CounterFlow(store_, labels_, stages_), stage, trapped, store_.budget()));
      }
      for (const NodeId node : nodes) trapped_.push_back({index, node});
      stages_[index] = &trimmed_.emplace_back(without_edges_from(stage, trapped));
    }
  }

  void add(Total total, StageNode node, Quantity factor, uint32_t monomial = 0, size_t part = 0,
           Value outcome = Value()) {
    if (factor.is_zero()) return;
    if (moments_) node.node = moments_->node_of(node.stage, node.node, monomial);
    const auto [entry, is_new] =
        output_of_.try_emplace(uint64_t{node.stage} << 32 | node.node, outputs_.size());
    if (is_new) outputs_.push_back(node);
    contributions_.push_back({total, entry->second, std::move(factor), part, outcome});
  }

  void add_kept(StageNode node, const Quantity& share) {
    if (query_.is_share && !keeps_all_) add(Total::kept, node, share);
  }

  void add_end(StageNode node, Value outcome, const Quantity& share) {
    if (!outcome.is_bound()) return;
    add_kept(node, share);

    switch (query_.statistic) {
      case Query::Statistic::successes:
        if (outcome.as_word() == 1) add(Total::successes, node, share);
        return;
      case Query::Statistic::extreme:
        if (outcome.is_number() && store_.key(outcome) == store_.key(*extreme_))
          add(Total::successes, node, share);
        return;
      case Query::Statistic::moments:
        return add_moments(node, outcome, share);
      case Query::Statistic::distribution: {
        const auto may_be_it = [&](Value other) {
          return may_equal(store_, runtime().guesses, outcome, other);
        };
        const bool is_open = find_linear(store_, outcome) || std::ranges::any_of(symbolic_, may_be_it);
        return add(is_open ? Total::unlisted : Total::outcome, node, share, 0, 0, outcome);
      }
    }
  }

  void add_moments(StageNode node, Value outcome, const Quantity& share) {
    const Values parts = outcome_parts(store_, outcome);
    if (!first_outcome_.is_bound()) first_outcome_ = outcome;
    if (has_parts(outcome) != has_parts(first_outcome_) ||
        parts.size() != outcome_parts(store_, first_outcome_).size()) {
      throw fault(fmt::format("`{}` needs outcomes of one shape, but runs end with both {} and {}",
                              query_.question, brief(store_, first_outcome_), brief(store_, outcome)),
                  exploration_.place_of_outcome(outcome));
    }

    for (size_t part = 0; part < parts.size(); ++part) {
      for (int exponent = 1; exponent <= (query_.wants_squares ? 2 : 1); ++exponent) {
        const Total total = exponent == 1 ? Total::sum : Total::sum_of_squares;
        if (parts[part].is(Type::linear)) {
          for (const auto& [monomial, factor] : moments_->power_of(parts[part], exponent))
            add(total, node, factor * share, monomial, part);
        } else {
          const Quantity value = store_.to_quantity(parts[part]);
          add(total, node, (exponent == 1 ? value : value * value) * share, 0, part);
        }
      }
    }
  }

  void add_unfinished(StageNode node, const Quantity& share) {
    add_kept(node, share);
    add(Total::unfinished, node, share);
  }

  void add_loose(const Loose& loose) {
    const StageNode node = {stages_.size() - 1, loose.node};
    const Quantity certain = (Interval(1) - loose.doubt).low();
    if (loose.fate == Loose::Fate::ends) add_end(node, loose.outcome, certain);
    if (loose.fate == Loose::Fate::never_ends) {
      add_unfinished(node, certain);
      directions_.insert(std::nullopt);
    }
    add(Total::unexplored, node, (Interval(1) - certain.bounds()).high());
  }

  // Leaves one contribution for each total, which the flow adds up.
  void gather_sums() {
    std::map<std::pair<Total, size_t>, size_t> places;
    for (Contribution& term : std::exchange(contributions_, {})) {
      const auto [place, is_new] = places.try_emplace({term.total, term.part}, sums_.size());
      if (is_new) {
        contributions_.push_back({term.total, sums_.size(), 1, term.part});
        sums_.emplace_back();
      }
      sums_[place->second].push_back({term.output, std::move(term.factor)});
    }
  }

  Summed add_up(const std::vector<Quantity>& at_outputs) const {
    Summed summed;
    Totals& totals = summed.totals;
    totals.kept = keeps_all_ ? 1 : 0;
    totals.is_tuple = first_outcome_.is_bound() && has_parts(first_outcome_);
    totals.parts.resize(totals.is_tuple ? store_.items(first_outcome_).size() : 1);
    totals.is_endless =
        query_.statistic == Query::Statistic::distribution && (!symbolic_.empty() || cut_ != nullptr);

    for (const Contribution& term : contributions_) {
      store_.budget().poll();
      const Quantity amount =
          term.factor.is_one() ? at_outputs[term.output] : at_outputs[term.output] * term.factor;
      if (term.total == Total::outcome) {
        totals.outcomes.push_back({term.outcome, amount});
      } else {
        total_for(summed, term) += amount;
      }
    }

    if (query_.statistic == Query::Statistic::moments && !totals.unfinished.is_zero())
      settle_unfinished_mean(totals);
    if (cut_ != nullptr) allow_for_unexplored(totals, summed.unexplored.bounds());
    return summed;
  }

  static Quantity& total_for(Summed& summed, const Contribution& term) {
    switch (term.total) {
      case Total::kept:
        return summed.totals.kept;
      case Total::unfinished:
        return summed.totals.unfinished;
      case Total::successes:
        return summed.totals.successes;
      case Total::sum:
        return summed.totals.parts[term.part].sum;
      case Total::sum_of_squares:
        return summed.totals.parts[term.part].sum_of_squares;
      case Total::unlisted:
        return summed.totals.unlisted;
      default:
        return summed.unexplored;
    }
  }

  void settle_unfinished_mean(Totals& totals) const {
    const std::optional<int> direction = directions_.size() == 1 ? *directions_.begin() : std::nullopt;
    if (!direction || totals.is_tuple || query_.wants_squares) {
      throw fault(
          fmt::format("some runs never end, so they have no outcome and there is no {}", query_.question))
          .help(
              "`prob` and `dist` say how likely those runs are; to leave them out, detect them and call "
              "require(False)");
    }
    totals.parts[0].sum = Quantity::infinity(*direction);
  }

  void allow_for_unexplored(Totals& totals, const Interval& weight) const {
    const auto any_share_of = [&](const Rational& low, const Rational& high) {
      return Quantity(
          Interval::hull(Interval(), Interval::hull(weight * Interval(low), weight * Interval(high))));
    };

    const Quantity some = any_share_of(0, 1);
    if (!keeps_all_) totals.kept += some;
    if (!totals.unfinished.is_zero()) totals.unfinished += some;
    totals.successes += some;
    totals.unlisted += some;
    for (Totals::Share& share : totals.outcomes) share.weight += some;
    for (Totals::Moments& part : totals.parts) {
      part.sum += any_share_of(cut_->lowest, cut_->highest);
      part.sum_of_squares += any_share_of(cut_->lowest * cut_->lowest, cut_->highest * cut_->highest);
    }
  }

  Summed::Limit judge_limit(const StageSums& flow, const Totals& average) const {
    if (query_.is_share && average.kept.is_zero()) {
      throw fault("in the limit no run is kept, so there is no answer among the kept runs")
          .help("give the loop a finite length");
    }
    if (!flow.oscillates) return Summed::Limit::exists;

    bool has_limit = !flow.phases.empty();
    bool keeps_evenly = keeps_all_ || has_limit;
    for (const std::vector<Quantity>& phase : flow.phases) {
      const Totals totals = add_up(phase).totals;
      has_limit &= agree(totals, average);
      keeps_evenly &= agree(totals.kept, average.kept);
    }
    if (query_.is_share && !keeps_evenly)
      throw unsupported("a limit in which the weight of the kept runs oscillates");
    return has_limit ? Summed::Limit::exists : Summed::Limit::averaged;
  }

  Exploration& exploration_;
  Store& store_;
  const Labels& labels_;
  const Query& query_;
  const CutStage* cut_;
  std::optional<Value> extreme_;

  std::vector<const Stage*> stages_;
  std::deque<Stage> trimmed_;
  std::vector<StageNode> trapped_;
  std::set<std::optional<int>> directions_;
  Values symbolic_;
  Value first_outcome_;
  bool keeps_all_ = false;

  std::optional<CounterFlow> counters_;
  std::optional<MomentGraph> moments_;
  std::vector<StageNode> outputs_;
  std::unordered_map<uint64_t, size_t> output_of_;
  std::vector<Contribution> contributions_;
  std::vector<std::vector<StagedGraph::Term>> sums_;
};

bool holds_real(const Store& store, Value value) {
  return value.is(Type::real) ||
         (value.is_object() &&
          std::ranges::any_of(store.items(value), [&](Value item) { return holds_real(store, item); }));
}

}  // namespace

void expect_rational(Exploration& exploration, const Query& query, const Arithmetic& arithmetic) {
  if (arithmetic.is_bounded()) return;

  const Store& store = exploration.store();
  const Labels& labels = exploration.source().labels();
  const bool takes_moments = query.statistic == Query::Statistic::moments;
  bool is_real = exploration.first_weight().is(Type::real);
  for (LabelId label = 0; label < labels.size(); ++label) {
    is_real |= labels[label].weight.is(Type::real);
    for (const SlotInput& slot : labels[label].slots)
      is_real |= takes_moments && holds_real(store, slot.value);
  }
  for (const Stage* stage : stages_of(exploration)) {
    for (const Stage::End& end : stage->ends)
      is_real |= takes_moments && holds_real(store, outcome_of_end(end.state));
  }
  if (is_real) throw NeedsBounds{"the model computes with real numbers"};
}

Summed sum_up(Exploration& exploration, const Query& query, const CutStage* cut, std::optional<Value> extreme,
              const Arithmetic& arithmetic, const ClockSolver* clock_solver) {
  expect_rational(exploration, query, arithmetic);
  return Summing(exploration, query, cut, extreme).solve(arithmetic, clock_solver);
}

}  // namespace statesum
