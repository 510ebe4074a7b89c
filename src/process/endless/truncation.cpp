#include "process/endless/truncation.h"

#include "base/collections.h"
#include "base/text.h"
#include "process/endless/drift.h"
#include "process/endless/pumping.h"
#include "process/games/rules.h"
#include "process/sums/unfinished.h"

namespace statesum {
namespace {

constexpr uint64_t kFirstCheckpoint = 1 << 11;
constexpr uint64_t kGrowth = 4;

// Beyond these, floats stop waiting for an exploration to end.
constexpr uint64_t kManyStates = 1 << 21;
constexpr uint64_t kManyBytes = uint64_t{256} << 20;
constexpr size_t kLongState = 2048;

// A drift rule is tried on no more states than this.
constexpr uint64_t kMostJudged = 1 << 15;

double log2_of_high(const Quantity& weight) {
  if (weight.is_zero()) return -INFINITY;
  const Dyadic high = weight.bounds().high_dyadic();
  return high.exponent.get_d() + static_cast<double>(bit_length(high.mantissa));
}

}  // namespace

Truncation::Truncation(Exploration& exploration, const Query& query)
    : exploration_(exploration),
      query_(query),
      uses_require_(exploration.instance().may_use("require")),
      uses_weigh_(exploration.instance().may_use("weigh") || exploration.instance().may_use("tiling")),
      literal_outcomes_(exploration.instance().literal_outcomes()),
      memory_at_start_(exploration.store().budget().memory_left()),
      most_explored_(kFirstCheckpoint),
      most_summed_(kFirstCheckpoint),
      most_doubt_exponent_(std::log2(query.tolerance) - 30) {}

std::optional<CutStage> Truncation::advance(const Arithmetic& arithmetic, uint64_t pause_at) {
  for (last_cut_ = Cut::none;; most_explored_ *= kGrowth) {
    const bool is_complete = exploration_.explore(most_explored_);
    check_decisions(exploration_, query_);
    if (is_complete) return std::nullopt;

    if (!growing_) growing_ = prove_endless(exploration_);
    if (growing_ && !arithmetic.is_bounded() && can_bound_unexplored()) {
      throw NeedsBounds{fmt::format("the states have no end: {} can grow without bound", *growing_)};
    }
    if (arithmetic.is_bounded() && (growing_ || query_.accepts_bounds) && can_bound_unexplored()) {
      if (std::optional<CutStage> cut = cut_by_drift()) return cut;
    }

    CutStage range;
    const bool is_bounded_outcome = find_outcome_range(range, literal_outcomes_.value_or(Values{Value()}));
    const bool can_cut = can_bound_unexplored() && is_bounded_outcome;
    if (growing_ && !can_cut) throw cannot_bound();
    if (most_explored_ >= pause_at) return std::nullopt;

    // Runs that wait for a clock would stay unexplored for good.
    if (growing_ && exploration_.explorer().is_awaiting_clock()) {
      exploration_.do_without_clocks();
    } else if (arithmetic.is_bounded() && can_cut &&
               (growing_ || (query_.accepts_bounds && has_grown_large()))) {
      return cut_plainly();
    }
  }
}

// What is left unexplored must be a chance that only ever shrinks.
bool Truncation::can_bound_unexplored() const {
  return query_.measure == Measure::chance && !uses_weigh_ && query_.statistic != Query::Statistic::extreme &&
         exploration_.source().decisions().empty();
}

bool Truncation::find_outcome_range(CutStage& cut, const Values& outcomes) const {
  if (query_.statistic != Query::Statistic::moments) return true;
  if (!std::ranges::all_of(outcomes, &Value::is_rational)) return false;

  for (const Value outcome : outcomes) {
    cut.lowest = std::min(cut.lowest, exploration_.store().to_rational(outcome));
    cut.highest = std::max(cut.highest, exploration_.store().to_rational(outcome));
  }
  return true;
}

bool Truncation::has_grown_large() const {
  const StateTable& table = exploration_.explorer().table();
  const uint64_t left = exploration_.store().budget().memory_left();
  const uint64_t used = memory_at_start_ - std::min(left, memory_at_start_);
  return most_explored_ >= kManyStates || used > std::min(kManyBytes, memory_at_start_ / (2 * kGrowth)) ||
         table.key(table.size() - 1).size() > kLongState;
}

Failure Truncation::cannot_bound() const {
  const char* reason = !exploration_.source().decisions().empty()
                           ? "a player's best picks there are not known"
                       : uses_weigh_ ? "weigh() could make them weigh any amount"
                       : query_.statistic == Query::Statistic::moments
                           ? "their outcomes could be of any size"
                           : "any number of runs, with any outcome, could lie there";
  return too_large(fmt::format("the states have no end: {} can grow without bound", *growing_))
      .note(fmt::format("those that are left out cannot be allowed for in bounds, since {}", reason))
      .help("bring equivalent states together, such as a long deuce back to 3-3, or end the run at a cap");
}

CutStage Truncation::cut_plainly() {
  last_cut_ = Cut::plain;
  CutStage cut = {.stage = exploration_.explorer().cut_short(most_summed_), .keeps_all_runs = !uses_require_};
  find_outcome_range(cut, literal_outcomes_.value_or(Values()));
  for (const NodeId node : cut.stage.unexplored) cut.loose.push_back({node});
  return cut;
}

// Stops at the first states whose fate is all but certain, if those cut off all that is unexplored.
std::optional<CutStage> Truncation::cut_by_drift() {
  const std::unique_ptr<DriftRule> rule =
      most_explored_ <= kMostJudged ? DriftRule::derive(exploration_) : nullptr;
  if (!rule) return std::nullopt;

  Values outcomes = rule->outcomes();
  std::erase(outcomes, Value());
  CutStage cut = {.keeps_all_runs = !uses_require_};
  if (!find_outcome_range(cut, outcomes)) return std::nullopt;

  const Stage explored = exploration_.explorer().cut_short(most_explored_);
  std::vector<bool> is_cut(explored.graph.size(), true);
  std::vector<bool> is_seen(explored.graph.size());
  std::vector<NodeId> pending;
  const auto reach = [&](NodeId node) {
    if (!is_seen[node]) pending.push_back(node);
    is_seen[node] = true;
  };

  for (const Stage::Entry& entry : explored.entries) reach(entry.to);
  while (!pending.empty()) {
    const NodeId node = take_last(pending);
    const std::string_view state = exploration_.explorer().table().key(node);
    if (place_of(state) == Place::end) continue;

    std::optional<Loose> loose = rule->judge(state);
    if (loose && log2_of_high(loose->doubt) <= most_doubt_exponent_) {
      loose->node = node;
      cut.loose.push_back(*loose);
    } else if (explored.graph.edges_from(node).empty()) {
      return std::nullopt;
    } else {
      is_cut[node] = false;
      for (const Edge& edge : explored.graph.edges_from(node)) reach(edge.target);
    }
  }

  last_cut_ = Cut::by_drift;
  cut.stage = without_edges_from(explored, is_cut);
  return cut;
}

void Truncation::learn(const Summed& summed, std::vector<std::string>& notes) {
  if (last_cut_ == Cut::none) return;

  // A distribution's smallest listed chance is near the tolerance, and must itself be that precise.
  const Totals& totals = summed.totals;
  const Quantity main = query_.statistic == Query::Statistic::successes ? totals.successes
                        : query_.statistic == Query::Statistic::moments
                            ? totals.parts[0].sum
                            : totals.kept * Interval::of_double(query_.tolerance);
  const bool is_clear_of_zero = main.sign().value_or(0) != 0 && !main.is_infinite();
  log_unexplored_.push_back(log2_of_high(summed.unexplored));
  unexplored_matters_ = !is_clear_of_zero || log_unexplored_.back() > log2_of_high(main * *main.sign()) +
                                                                          std::log2(query_.tolerance) - 60;

  if (last_cut_ == Cut::by_drift) {
    notes.emplace_back(
        "far from its stopping tests the walk was settled by its drift, and the bounds allow for straying");
  } else {
    notes.push_back(
        fmt::format("the bounds allow for the runs that go beyond the first {} states, which were not "
                    "checked for faults{}",
                    with_commas(most_summed_),
                    query_.statistic == Query::Statistic::moments ? " and are taken to end" : ""));
  }
}

bool Truncation::refine() {
  if (last_cut_ == Cut::none || !unexplored_matters_) return false;

  if (last_cut_ == Cut::by_drift) {
    // With a far start and an answer that is itself tiny, no doubt is small enough and no exploration is
    // large enough.
    most_doubt_exponent_ *= 4;
    return log_unexplored_.size() == 1 || log_unexplored_.back() != log_unexplored_.end()[-2] ||
           log_unexplored_.back() > -1e5;
  }

  // Among endless states, give up once four times as many have stopped paying.
  constexpr uint64_t kPatience = 1 << 17;
  const bool is_slow = log_unexplored_.size() > 1 && log_unexplored_.end()[-2] - log_unexplored_.back() < 4;
  if (growing_ && most_summed_ >= kPatience && is_slow) return false;

  // While most of the weight is still beyond the cut, summing again so soon would be wasted.
  const bool is_far_from_done = most_summed_ >= kPatience && log_unexplored_.back() >= 0;
  most_summed_ = kGrowth * (is_far_from_done ? most_explored_ : most_summed_);
  most_explored_ = std::max(most_explored_, most_summed_);
  return true;
}

}  // namespace statesum
