#include "lattice/lengths/side_length.h"

#include <algorithm>
#include <map>

#include "lattice/sweeping.h"

namespace statesum::lattice {
namespace {

constexpr int64_t kShortest = 12;
constexpr int64_t kLongest = 1600;
constexpr int64_t kLengthsCompared = 4;

// Periods are looked for only at these lengths.
constexpr std::array<int64_t, 5> kPeriods = {2, 3, 4, 5, 6};
constexpr int64_t kLengthPerPeriod = 8;
constexpr int64_t kLongestWithPeriod = 48;

// In the units of EventCounts::work. A trace of this size takes about a second.
constexpr uint64_t kMostWork = 1'500'000;

struct Sample {
  Sample(const Length& length, int64_t value, const Query& query, Approach approach)
      : instance(length.instance_at(value)) {
    instance->start();
    instance->store().freeze();
    sweeping = std::make_unique<Sweeping>(*instance, &query);
    approach.events = &events;
    sweeping->prepare(approach);
  }

  std::unique_ptr<Instance> instance;
  EventCounts events;
  std::unique_ptr<Sweeping> sweeping;
};

class SideProgression : public Progression {
 public:
  SideProgression(std::unique_ptr<Sample> sample, const Query& query)
      : sample_(std::move(sample)), query_(query) {}

  Work work() const override { return {"a lattice's transfer matrix", sample_->sweeping->work().states}; }
  Instance& instance() override { return *sample_->instance; }
  Totals solve(const Arithmetic& arithmetic) override { return sample_->sweeping->solve(arithmetic); }

  void seek(const Integer& steps) override {
    for (Plan& plan : plans()) plan.lengthen(steps);
  }

  // A total's offset grows with the steps, and multiplying a sequence by k at most doubles its order.
  size_t order_bound() override {
    size_t bound = 0;
    for (const Plan& plan : plans()) {
      if (plan.has_reals()) throw NeedsBounds{"a weight is a real number"};
      bound =
          std::max(bound, plan.sequence().order_bound() * (plan.tally() == sweep::Tally::moments ? 2 : 1));
    }
    return bound;
  }

  std::optional<Interval> growth(double tolerance) override {
    const Trace& trace = sample_->sweeping->trace();
    const bool keeps_all = trace.conditions.empty() && trace.weights.empty();
    if (query_.statistic != Query::Statistic::successes || (query_.is_share && !keeps_all))
      return std::nullopt;
    return plans()[0].growth(tolerance);
  }

 private:
  std::deque<Plan>& plans() { return sample_->sweeping->plans(); }

  std::unique_ptr<Sample> sample_;
  const Query& query_;
};

class Search {
 public:
  Search(const Length& length, const Query& query)
      : length_(length), query_(query), edges_left_(length.most_edges) {}

  Progressions run() {
    const int64_t shortest = std::max(kShortest, least_for_top_level());
    find_side(shortest);
    for (int64_t first = shortest;; first *= 2) {
      samples_.clear();
      const std::optional<NotALength> objection = examine(first, 1);
      if (!objection) return take(first, 1);

      for (const int64_t period : kPeriods) {
        if (first <= kLongestWithPeriod && first >= period * kLengthPerPeriod && has_period(first, period))
          return take(first, period);
      }
      if (2 * first > kLongest || sample(first).events.work() > kMostWork) throw NotALength(*objection);
    }
  }

 private:
  // The counts begin at the model's call, so all that the top level leaves must be a*n + b or a constant.
  int64_t least_for_top_level() const {
    try {
      const OpenLength open = *length_.open_instance()->machine().runtime().length;
      if (!open.is_lost && open.least <= kLongest) return open.least;
    } catch (const WrongGuess&) {
      refuse_top_level();
    }
    refuse_top_level();
  }

  [[noreturn]] void refuse_top_level() const {
    throw NotALength(length_.name, "a top-level value is worked out from it; do that in the model instead");
  }

  void find_side(int64_t shortest) {
    const Sample shorter(length_, shortest, query_, {.only_lays_out = true});
    const Sample longer(length_, shortest + 1, query_, {.only_lays_out = true});

    const Span place = shorter.sweeping->trace().board_span;
    if (!place) refuse(*shorter.sweeping->declined());

    const int64_t more_rows =
        longer.sweeping->board().geometry.rows - shorter.sweeping->board().geometry.rows;
    const int64_t more_cols =
        longer.sweeping->board().geometry.cols - shorter.sweeping->board().geometry.cols;
    if (more_rows != 0 && more_cols != 0)
      throw NotALength(length_.name, "it sets both sides of the lattice", place);
    if (more_rows <= 0 && more_cols <= 0)
      throw NotALength(length_.name, "no side of the lattice grows with it", place);
    by_columns_ = more_cols > 0;
  }

  [[noreturn]] void refuse(const Declined& declined) const {
    throw NotALength(length_.name, "the lattice cannot be swept along it, since " + declined.reason,
                     declined.span);
  }

  Sample& sample(int64_t value) {
    std::unique_ptr<Sample>& known = samples_[value];
    if (known) return *known;
    try {
      known = std::make_unique<Sample>(length_, value, query_,
                                       Approach{.by_columns = by_columns_, .most_edges = edges_left_});
    } catch (const Diagrams::TooManyEdges&) {
      throw NotALength(length_.name, "the proof would cost more than it saves");
    }
    edges_left_ -= known->sweeping->edges_followed();
    return *known;
  }

  // It throws what a longer lattice would not mend.
  std::optional<NotALength> examine_alone(const Sample& each) const {
    const Trace& trace = each.sweeping->trace();
    if (each.sweeping->declined()) refuse(*each.sweeping->declined());
    if (!trace.faults.empty()) {
      return NotALength(length_.name,
                        "it cannot be shown that no length meets this: " + trace.faults[0].failure.message());
    }

    const auto has_series = [](const Plan& plan) { return plan.tally() == sweep::Tally::series; };
    if (std::ranges::any_of(each.sweeping->plans(), has_series)) {
      return NotALength(length_.name, "the answer needs every value of a total that grows with it",
                        trace.outcome_span);
    }
    return std::nullopt;
  }

  std::optional<NotALength> examine(int64_t first, int64_t step) {
    std::vector<Sample*> all;
    std::vector<const EventCounts*> all_counts;
    for (int64_t index = 0; index < kLengthsCompared; ++index) {
      all.push_back(&sample(first + index * step));
      all_counts.push_back(&all.back()->events);
      if (std::optional<NotALength> objection = examine_alone(*all.back())) return objection;
    }

    Sweeping& base = *all[0]->sweeping;
    if (const std::optional<Span> place = EventCounts::find_imbalance(all_counts, base.board().lines())) {
      return NotALength(length_.name, "what happens here keeps changing as the lattice gets longer", *place);
    }

    if (all[1]->sweeping->plans().size() != base.plans().size())
      return NotALength(length_.name, "the outcome gains parts as the lattice gets longer",
                        base.trace().outcome_span);

    for (size_t plan = 0; plan < base.plans().size(); ++plan) {
      std::vector<const Plan*> longer;
      for (Sample* each : std::span(all).subspan(1)) longer.push_back(&each->sweeping->plans().at(plan));
      if (!base.plans()[plan].learn_to_lengthen(longer)) {
        return NotALength(length_.name, "the rules differ from line to line", base.trace().board_span);
      }
    }
    return std::nullopt;
  }

  bool has_period(int64_t first, int64_t period) {
    for (int64_t offset = 0; offset < period; ++offset) {
      if (examine(first + offset, period)) return false;
    }
    return true;
  }

  Progressions take(int64_t first, int64_t step) {
    Progressions progressions;
    for (int64_t value = first; value < first + step; ++value) {
      progressions.push_back(std::make_unique<SideProgression>(std::move(samples_[value]), query_));
      progressions.back()->first = value;
      progressions.back()->step = step;
    }
    return progressions;
  }

  const Length& length_;
  const Query& query_;
  uint64_t edges_left_;
  bool by_columns_ = false;
  std::map<int64_t, std::unique_ptr<Sample>> samples_;
};

}  // namespace

Progressions make_progressions(const Length& length, const Query& query) {
  return Search(length, query).run();
}

}  // namespace statesum::lattice
