#include "process/loop_length.h"

#include <algorithm>
#include <ranges>

#include "process/states/header.h"
#include "process/sums/summing.h"
#include "program/undecided/open_length.h"
#include "sequence/clock_sequence.h"

namespace statesum {
namespace {

constexpr uint64_t kMostStatesForLength = 1'000'000;

constexpr std::string_view kOtherUse =
    "it is used here, and not as the count of a loop that runs once and leaves its variable unread";

// The model with its length left open, and every state that it could have at any length.
class OpenModel {
 public:
  OpenModel(const Length& length, const Query& query) : name_(length.name) {
    try {
      instance = length.open_instance();
      explore(query);
    } catch (const WrongGuess&) {
      NotALength refusal(name_, instance ? std::string(kOtherUse) : "the top level needs its value");
      if (instance) instance->machine().locate(refusal);
      throw NotALength(refusal);
    } catch (const Failure& failure) {
      if (failure.kind() != Failure::Kind::fault || !has_lost_length()) throw;
      throw NotALength(name_, "a value that is worked out from it may matter");
    }
    if (!is_complete_) {
      throw NotALength(
          name_, "the loop keeps reaching new states as it gets longer, so no one transfer matrix serves");
    }
    if (!exploration->source().decisions().empty()) throw NotALength(name_, "a player decides");
    if (reaches_outcome()) throw NotALength(name_, "it goes into a total or into the outcome");
  }

  const std::vector<Stage>& stages() const { return exploration->explorer().stages(); }

  std::unique_ptr<Instance> instance;
  std::unique_ptr<Exploration> exploration;

 private:
  void explore(const Query& query) {
    exploration = std::make_unique<Exploration>(*instance, &query, query.measure, false);
    exploration->leave_lengths_open(kNominalLength / 2, kMostStatesForLength);
    try {
      is_complete_ = exploration->explore(kMostStatesForLength);
    } catch (const GrowingClock&) {
      is_complete_ = false;
    }
  }

  bool has_lost_length() const { return instance && instance->machine().runtime().length->is_lost; }

  bool reaches_outcome() const {
    const Store& store = instance->store();
    const Labels& labels = exploration->source().labels();
    for (LabelId label = 0; label < labels.size(); ++label) {
      for (const SlotInput& slot : labels[label].slots) {
        if (depends_on_length(store, slot.value)) return true;
      }
    }
    return std::ranges::any_of(stages(), [&](const Stage& stage) {
      return std::ranges::any_of(stage.ends, [&](const Stage::End& end) {
        return depends_on_length(store, outcome_of_end(end.state));
      });
    });
  }

  std::string name_;
  bool is_complete_ = false;
};

struct Slope {
  size_t stage = 0;
  uint64_t passes = 0;  // for each unit of the length
};

uint64_t slope_of(const Stage::Entry& entry) {
  return entry.passes == kEndlessPasses ? 0 : (entry.passes + kNominalLength / 2) / kNominalLength;
}

// One power of one matrix must serve all runs, so just one stage may grow, and at one rate.
Slope find_slope(const std::vector<Stage>& stages, const std::string& name) {
  std::optional<Slope> slope;
  for (size_t index = 0; index < stages.size(); ++index) {
    const auto [least, most] = std::ranges::minmax(stages[index].entries | std::views::transform(slope_of));
    if (most == 0) continue;
    if (slope) throw NotALength(name, "more than one loop counts up to it, or one runs more than once");
    if (least != most)
      throw NotALength(name, "its loop's count differs from run to run by more than a constant");
    slope = {index, most};
  }
  if (!slope) throw NotALength(name, "no loop counts up to it");
  return *slope;
}

class LoopProgression : public Progression {
 public:
  LoopProgression(const Length& length, const Query& query)
      : model_(length, query), slope_(find_slope(model_.stages(), length.name)), query_(query) {
    first = instance().machine().runtime().length->least;
  }

  void seek(const Integer& steps) override { steps_ = steps; }
  Work work() const override { return {"a loop's transfer matrix", model_.exploration->work().states}; }
  Instance& instance() override { return *model_.instance; }

  Totals solve(const Arithmetic& arithmetic) override {
    const auto solve_clock = [&](const ClockProblem& problem) {
      if (std::ranges::any_of(problem.inflows,
                              [](const TimedInflow& inflow) { return inflow.weight.is_infinite(); })) {
        throw fault("the sum diverges before the loop begins");
      }
      if (!clock_ || arithmetic != arithmetic_) clock_.emplace(problem, instance().store().budget());
      arithmetic_ = arithmetic;
      return clock_->outputs((steps_ + gmp_word(first - kNominalLength)) * gmp_word(slope_.passes),
                             arithmetic);
    };
    const ClockSolver solver = {slope_.stage, solve_clock};
    Totals totals = sum_up(*model_.exploration, query_, nullptr, std::nullopt, arithmetic, &solver).totals;

    // Runs may be trapped at other lengths and not at this one, which a residue of 0 does not tell.
    if (totals.unfinished.is_residue() && totals.unfinished.as_residue().value == 0) throw NoInverse{};
    return totals;
  }

  // The runs that end before the loop add a constant.
  size_t order_bound() override {
    solve(Arithmetic::exact());
    return clock_->order_bound() + 1;
  }

 private:
  OpenModel model_;
  Slope slope_;
  const Query& query_;

  Integer steps_;
  std::optional<sequence::ClockSequence> clock_;
  Arithmetic arithmetic_;
};

}  // namespace

Progressions make_process_progressions(const Length& length, const Query& query) {
  Progressions progressions;
  progressions.push_back(std::make_unique<LoopProgression>(length, query));
  return progressions;
}

}  // namespace statesum
