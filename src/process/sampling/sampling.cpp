#include "process/sampling/sampling.h"

#include "base/scoped.h"
#include "chain/paths/prospects.h"
#include "process/sampling/transcript.h"
#include "process/states/header.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

bool is_success(Value outcome) {
  return outcome.is_word() && outcome.as_word() == 1;
}

class Sampler : Pinned {
 public:
  Sampler(Exploration& exploration, std::string_view start, const Arithmetic& arithmetic)
      : exploration_(exploration),
        machine_(exploration.instance().machine()),
        runtime_(machine_.runtime()),
        source_(exploration.source()),
        start_(start),
        bits_(arithmetic.bits),
        prospects_(source_, rules(), arithmetic, machine_.store().budget()) {}

  ~Sampler() { runtime_.mode.draw_log = Value(); }

  bool can_succeed() { return !prospects_.of(start_).is_zero(); }

  SampledRun take(Dice& dice) {
    source_.load(start_);
    Transcript transcript(runtime_);

    for (Stop stop = source_.run_on(); stop != Stop::ended; stop = source_.run_on()) {
      machine_.store().budget().poll();
      if (stop == Stop::dropped) throw std::logic_error("a sampled run was dropped");
      if (stop != Stop::draw) continue;

      pick_option(dice);
      transcript.catch_up();
    }

    const Value outcome = exploration_.outcome_of(machine_.result(), machine_.result_span());
    SampledRun sampled_run = transcript.finish(dice);
    sampled_run.outcome = to_repr(machine_.store(), outcome);
    return sampled_run;
  }

 private:
  Prospects::Rules rules() {
    return {[this](LabelId label) { return machine_.store().to_quantity(source_.labels()[label].weight); },
            [](std::string_view end) { return is_success(outcome_of_end(end)); }};
  }

  void pick_option(Dice& dice) {
    const TokenDraw choice =
        source_.token_draws().with_tokens(runtime_.pending.draw).value_or(TokenDraw{runtime_.pending.draw});
    const Value log = runtime_.mode.draw_log;
    runtime_.weight = Value::small(1);
    snapshot_.save(machine_);

    runtime_.mode.draw_log = Value();
    std::vector<Interval> weights;
    for (uint64_t option = 0; option < choice.draw.count; ++option) {
      machine_.store().budget().poll();
      choice.choose(machine_, option);
      weights.push_back(weight_of_going_on());
      snapshot_.restore(machine_);
    }

    runtime_.mode.draw_log = log;
    choice.choose(machine_, Lottery(weights).winner(dice.roll()));
  }

  // It leaves the machine in some other state.
  Interval weight_of_going_on() {
    const Stop stop = source_.run_on(false);
    if (stop == Stop::dropped) return {};

    const Interval weight = machine_.store().to_quantity(runtime_.weight).bounds(bits_);
    if (stop != Stop::ended) return weight * prospects_.of(source_.state_now(true));
    return is_success(exploration_.outcome_of(machine_.result(), machine_.result_span())) ? weight
                                                                                          : Interval();
  }

  Exploration& exploration_;
  Machine& machine_;
  Runtime& runtime_;
  ProcessSource& source_;
  std::string_view start_;
  int bits_;

  Prospects prospects_;
  Snapshot snapshot_;
};

}  // namespace

std::vector<SampledRun> sample_process(Exploration& exploration, std::string_view start, std::span<Dice> dice,
                                       const Arithmetic& arithmetic) {
  std::vector<SampledRun> sampled_runs;
  try {
    Sampler sampler(exploration, start, arithmetic);
    if (!sampler.can_succeed()) return {};

    for (Dice& own : dice) {
      exploration.store().budget().progress("samples", sampled_runs.size(), dice.size());
      sampled_runs.push_back(sampler.take(own));
    }
  } catch (const WrongGuess&) {
    throw std::logic_error("a sampled run broke a guess that the exploration had proved");
  }
  return sampled_runs;
}

}  // namespace statesum
