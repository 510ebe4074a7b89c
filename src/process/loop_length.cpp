#include "process/loop_length.h"

#include <algorithm>

#include "process/summing.h"
#include "program/length_uses.h"
#include "sequence/clock_sequence.h"

namespace statesum {
namespace {

// The length that is explored. A loop that is no clock ends soon enough at this one.
constexpr int64_t kSampleLength = 10'007;
constexpr uint64_t kMostStates = 1'000'000;

// The model at one length, with every state that its loop could have at any other.
struct Sample {
  Sample(const Length& length, int64_t value, const Query& query) : instance(length.instance_at(value)) {
    expect_only_counts_a_loop(*instance, length.name);
    exploration = std::make_unique<Exploration>(*instance, &query, query.measure, false);
    exploration->leave_lengths_open(kSampleLength / 2, kMostStates);

    bool is_complete = false;
    try {
      is_complete = exploration->explore(kMostStates);
    } catch (const GrowingClock&) {
      is_complete = false;
    }
    if (!is_complete) {
      throw NotALength(
          length.name,
          "the loop keeps reaching new states as it gets longer, so no one transfer matrix serves");
    }
    if (!exploration->source().decisions().empty()) throw NotALength(length.name, "a player decides");
  }

  const std::vector<Stage>& stages() const { return exploration->explorer().stages(); }

  std::unique_ptr<Instance> instance;
  std::unique_ptr<Exploration> exploration;
};

struct Slope {
  size_t stage = 0;
  int64_t passes = 0;  // for each unit of the length
};

// The text uses the length only as one loop's count. This finds that loop among the clocks, and makes sure
// that it did not also run in some other way.
std::optional<Slope> find_slope(const Sample& shorter, const Sample& longer) {
  const auto is_alike = [](const Stage& a, const Stage& b) {
    return a.graph.size() == b.graph.size() && a.graph.edge_count() == b.graph.edge_count() &&
           a.entries.size() == b.entries.size();
  };
  if (!std::ranges::equal(shorter.stages(), longer.stages(), is_alike)) return std::nullopt;
  if (shorter.exploration->source().labels().weights() != longer.exploration->source().labels().weights())
    return std::nullopt;

  std::optional<Slope> slope;
  for (size_t index = 0; index < shorter.stages().size(); ++index) {
    const std::vector<Stage::Entry>& before = shorter.stages()[index].entries;
    const std::vector<Stage::Entry>& after = longer.stages()[index].entries;
    const auto change = [&](size_t entry) {
      return static_cast<int64_t>(after[entry].passes - before[entry].passes);
    };

    for (size_t entry = 0; entry < before.size(); ++entry) {
      if (change(entry) != change(0) || (change(0) != 0 && before[entry].passes < kSampleLength / 2))
        return std::nullopt;
    }
    if (change(0) == 0) continue;
    if (slope || change(0) < 0) return std::nullopt;
    slope = {index, change(0)};
  }
  return slope;
}

class LoopStrand : public Strand {
 public:
  LoopStrand(Sample sample, Slope slope, const Query& query)
      : sample_(std::move(sample)), slope_(slope), query_(query) {
    const uint64_t fewest =
        std::ranges::min(sample_.stages()[slope.stage].entries, {}, &Stage::Entry::passes).passes;
    first = std::max<int64_t>(1, kSampleLength - static_cast<int64_t>(fewest - 1) / slope.passes);
  }

  void seek(const Integer& steps) override { steps_ = steps; }
  Instance& instance() override { return *sample_.instance; }

  Totals solve(const Arithmetic& arithmetic) override {
    const auto solve_clock = [&](const ClockProblem& problem) {
      if (std::ranges::any_of(problem.inflows,
                              [](const TimedInflow& inflow) { return inflow.weight.is_infinite(); })) {
        throw fault("the sum diverges before the loop begins");
      }
      if (!clock_ || arithmetic != arithmetic_) clock_.emplace(problem, instance().store().budget());
      arithmetic_ = arithmetic;
      return clock_->outputs((first + steps_ - kSampleLength) * slope_.passes, arithmetic);
    };
    const ClockSolver solver = {slope_.stage, solve_clock};
    return sum_up(*sample_.exploration, query_, nullptr, std::nullopt, arithmetic, &solver).totals;
  }

  // The runs that end before the loop add a constant.
  size_t order_bound() override {
    solve(Arithmetic::exact());
    return clock_->order_bound() + 1;
  }

 private:
  Sample sample_;
  Slope slope_;
  const Query& query_;

  Integer steps_;
  std::optional<sequence::ClockSequence> clock_;
  Arithmetic arithmetic_;
};

}  // namespace

Strands make_process_strands(const Length& length, const Query& query) {
  Sample sample(length, kSampleLength, query);
  const std::optional<Slope> slope = find_slope(sample, Sample(length, kSampleLength + 1, query));
  if (!slope) {
    throw NotALength(length.name,
                     "its loop must draw, run once, leave its variable unread and have passes that all end");
  }

  Strands strands;
  strands.push_back(std::make_unique<LoopStrand>(std::move(sample), *slope, query));
  return strands;
}

}  // namespace statesum
