#include "script/trials/simulation.h"

#include <numeric>
#include "process/explore/exploration.h"
#include "process/sampling/random_runs.h"
#include "script/trials/one_pass.h"

namespace statesum::script {
namespace {

// Of one pass. For a question, the machine can do without the rehearsal of one that is long.
constexpr uint64_t kMostSteps = 20'000'000;
constexpr uint64_t kMostStepsForQuestion = 50'000;
constexpr uint64_t kPassesToCheck = 300;
constexpr size_t kMostKeys = 20'000;

// The passes are dealt to the batches in turn.
class Sums {
 public:
  void add(uint64_t pass, double amount) {
    batches_[pass % Noise::kBatches] += amount;
    squares_ += amount * amount;
  }

  Mean mean(Store& store, uint64_t passes) const {
    const auto count = static_cast<double>(passes);
    const double sum = std::accumulate(batches_.begin(), batches_.end(), 0.0);
    if (!std::isfinite(squares_))
      throw Failure(Failure::Kind::precision, "a trial's result is too large to simulate");

    // By the rule of three.
    Noise noise = {.unseen = squares_ == 0 ? 3 / count : 0, .trials = passes};
    const double used = std::min<double>(Noise::kBatches, count);
    for (size_t batch = 0; batch < Noise::kBatches && batch < passes; ++batch) {
      const uint64_t size = (passes - batch + Noise::kBatches - 1) / Noise::kBatches;
      noise.deviations[batch] =
          (batches_[batch] / static_cast<double>(size) - sum / count) / std::sqrt(used * (used - 1));
    }
    return {store.rational(Rational(sum) / Rational(count)),
            std::max(squares_ / count - sum * sum / (count * count), 0.0), noise};
  }

 private:
  std::array<double, Noise::kBatches> batches_ = {};
  double squares_ = 0;
};

class Simulation {
 public:
  Simulation(Context& context, Trial& trial)
      : context_(context),
        store_(context.store),
        trial_(trial),
        budget_(context.effort.budget_for_simulation()),
        one_pass_(context, trial, *budget_, context.program.shortcuts().without(Shortcut::orders),
                  std::vector(trial.columns.size(), true),
                  [this](const Values& yields) { return read(yields); }),
        machine_(one_pass_.machine()),
        sums_(trial.columns.size()) {
    one_pass_.start();
    store_.freeze();
    store_.thaw(unfit_to_freeze(machine_));
    one_pass_.guesses().varying_globals.assign(machine_.stack().globals.size(), false);
    start_ = machine_.stack();
    machine_.runtime().mode.roll_uniform = [this] { return roll_uniform(dice_); };
  }

  Findings run(Enough enough) {
    const double start = budget_->seconds_spent();
    uint64_t passes = 0;
    do {
      run_checked(passes);
      add_up(passes++);
    } while (passes < enough.passes && bins_.size() < kMostKeys &&
             budget_->seconds_spent() - start < enough.seconds);
    return findings(passes);
  }

 private:
  // Column, key or unbound, and amount.
  using Additions = std::vector<std::tuple<uint32_t, Value, Value>>;

  Value read(const Values& yields) {
    if (!trial_.has_drawn && !trial_.sample && trial_.indexed.empty()) throw NotATrial{};

    added_.clear();
    for (uint32_t column = 0; column < yields.size(); ++column) {
      const Value yield = yields[column];
      if (!yield.is_on_heap() || trial_.columns[column].habit->role == Role::forgotten) continue;
      const Values& items = store_.items(yield);
      if (!yield.is(Type::bins))
        added_.emplace_back(column, Value(),
                            yield.is(Type::sink) ? items[kSinkCount] : amount_of(store_, yield));
      for (size_t place = 0; yield.is(Type::bins) && place < items.size(); place += 2)
        added_.emplace_back(column, items[place], items[place + 1]);
    }
    return Value::none();
  }

  // With the same dice, it must not matter which keys the earlier passes have added.
  void run_checked(uint64_t pass) {
    has_asked_ = false;
    run_pass(pass, std::nullopt);
    if (!has_asked_ || pass >= kPassesToCheck) return;

    const Additions with_all_keys = added_;
    run_pass(pass, Dice(context_.effort.seed + 1, pass));
    if (added_ != with_all_keys) throw NotATrial{};
  }

  void run_pass(uint64_t pass, std::optional<Dice> answers) {
    while (true) {
      store_.drop_state();
      machine_.stack() = start_;
      dice_ = Dice(context_.effort.seed, pass);
      try {
        return run_to_end(answers);
      } catch (const WrongGuess& guess) {
        if (guess.kind == WrongGuess::Kind::order_is_read) throw NotATrial{context_.drawn()};
        if (guess.kind == WrongGuess::Kind::object_changes) store_.thaw({&guess.subject, 1});
        if (guess.kind == WrongGuess::Kind::global_changes)
          one_pass_.guesses().varying_globals[guess.subject] = true;
      }
    }
  }

  void run_to_end(std::optional<Dice> answers) {
    Runtime& runtime = machine_.runtime();
    const uint64_t most_steps = context_.effort.may_simulate() ? kMostSteps : kMostStepsForQuestion;
    for (uint64_t steps = 0; steps < most_steps; steps += 1 + machine_.loops_taken() / 16) {
      budget_->poll();
      // Until it has been seen to draw, it must stop even where nothing branches yet.
      runtime.mode.stops_before_lazy_draw = !trial_.has_drawn;
      runtime.weight = kOne;
      const Stop stop = machine_.run();
      if (stop == Stop::ended) return;
      if (stop != Stop::draw) continue;

      if (!std::exchange(trial_.has_drawn, true)) continue;
      if (runtime.pending.draw.kind != Draw::Kind::indifference) {
        take_random_option(machine_, dice_);
      } else {
        has_asked_ = true;
        machine_.choose(runtime.pending.draw, answers ? answers->below(2) : 0);
      }
    }
    throw too_large("a trial goes on for too long to simulate", trial_.place);
  }

  void add_up(uint64_t pass) {
    for (const auto& [column, key, amount] : added_) {
      Sums& sums = key.is_bound()
                       ? bins_.try_emplace({column, store_.key(key).bits()}, key, Sums()).first->second.second
                       : sums_[column];
      sums.add(pass, store_.to_double(amount));
    }
  }

  Findings findings(uint64_t passes) const {
    Findings found;
    for (uint32_t column = 0; column < sums_.size(); ++column) {
      found.means.push_back(sums_[column].mean(store_, passes));
      if (trial_.columns[column].habit->role == Role::histogram)
        found.tables[column].simulated_trials = passes;
    }
    for (const auto& [place, bin] : bins_)
      found.tables[place.first].entries.emplace_back(bin.first, bin.second.mean(store_, passes));
    return found;
  }

  Context& context_;
  Store& store_;
  Trial& trial_;
  std::shared_ptr<Budget> budget_;
  OnePass one_pass_;
  Machine& machine_;
  Stack start_;
  Dice dice_ = Dice(0, 0);
  bool has_asked_ = false;

  Additions added_;
  std::vector<Sums> sums_;
  std::map<std::pair<uint32_t, uint64_t>, std::pair<Value, Sums>> bins_;
};

}  // namespace

Findings simulate(Context& context, Trial& trial, Enough enough) {
  return Simulation(context, trial).run(enough);
}

}  // namespace statesum::script
