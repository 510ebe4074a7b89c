#include "script/estimates/written_count.h"

#include <fmt/format.h>
#include <cmath>
#include <numeric>
#include <random>
#include <set>
#include <unordered_map>
#include "numbers/powers.h"
#include "script/trials/summing.h"

namespace statesum::script {
namespace {

// An exact chance has about as many bits as there are passes.
constexpr int64_t kMostExactPasses = 20'000;
constexpr int64_t kMostSummedPasses = 1'000'000;

// Up to here, the machine may well answer exactly for the whole script.
constexpr int64_t kFewPasses = 2000;
constexpr size_t kMostCases = 2000;

class WrittenCount {
 public:
  WrittenCount(Estimates& estimates, Values steps, std::vector<uint32_t> columns, std::vector<Case> cases,
               int64_t passes)
      : statistics_(estimates.statistics),
        store_(estimates.store),
        steps_(std::move(steps)),
        columns_(std::move(columns)),
        cases_(std::move(cases)),
        passes_(passes) {}

  Quantity sum_over_two_cases() {
    const Quantity& first = cases_[0].chance;
    const Quantity& second = cases_[1].chance;
    if (passes_ > kMostExactPasses || !first.is_exact()) {
      const Interval other = second.bounds();
      return sum_from(power(other, Integer(gmp_word(passes_))), first.bounds(), other);
    }

    // In whole numbers, no step needs a greatest common divisor of long ones.
    const Integer& whole = first.exact().get_den();
    const Integer other = whole - first.exact().get_num();
    return sum_from(power(other, passes_), first.exact().get_num(), other) / Integer(power(whole, passes_));
  }

  Figure simulate(uint64_t seed, uint64_t runs) {
    std::mt19937_64 engine(seed);
    std::vector<double> results;
    while (results.size() < runs) {
      store_.budget().poll();
      results.push_back(store_.to_double(evaluate(draw_counts(engine))));
    }

    const auto count = static_cast<double>(runs);
    const double mean = std::reduce(results.begin(), results.end()) / count;
    const double squares =
        std::transform_reduce(results.begin(), results.end(), 0.0, std::plus(),
                              [&](double result) { return (result - mean) * (result - mean); });
    if (!std::isfinite(squares)) throw Failure(Failure::Kind::precision, "this is too large to simulate");
    const double error = std::sqrt(squares / count / std::max(count - 1, 1.0));
    return {.value = Rational(mean), .noise = Noise{{error}, mean == 0 && error == 0 ? 3 / count : 0, runs}};
  }

 private:
  // `weight` is that of the runs in which no pass has gone the first way.
  Quantity sum_from(Quantity weight, const Quantity& first, const Quantity& second) {
    Quantity sum;
    for (int64_t count = 0; count <= passes_; ++count) {
      store_.budget().poll();
      sum += weight * store_.to_quantity(evaluate({count, passes_ - count}));
      weight =
          weight * (first * Integer(gmp_word(passes_ - count))) / (second * Integer(gmp_word(count + 1)));
    }
    return sum;
  }

  // Each count is a binomial of the passes that the earlier ones have left.
  std::vector<int64_t> draw_counts(std::mt19937_64& engine) const {
    std::vector<int64_t> counts;
    int64_t left = passes_;
    double rest = 1;
    for (const Case& each : cases_) {
      const double chance = each.chance.bounds().low_double();
      const bool takes_all = &each == &cases_.back() || chance >= rest;
      counts.push_back(takes_all ? left : std::binomial_distribution<int64_t>(left, chance / rest)(engine));
      left -= counts.back();
      rest -= chance;
    }
    return counts;
  }

  Value evaluate(const std::vector<int64_t>& counts) {
    for (const Value step : steps_) {
      const Statistic& statistic = statistics_[step];
      Values operands = statistic.operands;
      for (Value& operand : operands)
        operand = operand.is(Type::statistic) ? values_[operand.payload()] : operand;
      values_[step.payload()] =
          statistic.tally ? tally_at(statistic.tally->column, counts) : statistic.operation(operands);
    }
    return values_[steps_.back().payload()];
  }

  Value tally_at(uint32_t column, const std::vector<int64_t>& counts) {
    const size_t place = std::ranges::find(columns_, column) - columns_.begin();
    Value tally = kZero;
    for (size_t index = 0; index < cases_.size(); ++index)
      tally = sum_of(store_, tally,
                     product_of(store_, cases_[index].amounts[place], Value::small(counts[index])));
    return tally;
  }

  Statistics& statistics_;
  Store& store_;
  Values steps_;
  std::vector<uint32_t> columns_;
  std::vector<Case> cases_;
  int64_t passes_;
  std::unordered_map<uint64_t, Value> values_;
};

std::optional<Figure> work_out(Estimates& estimates, Trial& trial, Values steps,
                               std::vector<uint32_t> columns) {
  constexpr uint64_t kRuns = 4000;
  const int64_t passes = trial.passes.as_small();
  std::optional<std::vector<Case>> cases =
      cases_of(estimates, trial, columns, passes > kFewPasses ? kMostCases : 2);
  if (!cases) return std::nullopt;

  const bool is_summed = cases->size() == 2 && passes <= kMostSummedPasses;
  WrittenCount count(estimates, std::move(steps), std::move(columns), std::move(*cases), passes);
  if (is_summed) return Figure{.value = count.sum_over_two_cases()};
  if (passes <= kFewPasses) return std::nullopt;

  estimates.note(
      fmt::format("what is not linear in the tallies of line {} is simulated, at their written count",
                  line_of(trial.place)));
  return count.simulate(estimates.effort.seed, estimates.effort.trials.value_or(kRuns));
}

}  // namespace

std::optional<Figure> mean_at_written_count(Estimates& estimates, Value statistic) {
  const Values steps = estimates.statistics.steps_of(statistic);
  std::set<uint32_t> trials;
  std::vector<uint32_t> columns;
  for (const Value step : steps) {
    const Statistic& each = estimates.statistics[step];
    if (each.operation) continue;
    if (!each.tally || !each.is_mean || each.noise) return std::nullopt;
    trials.insert(each.tally->trial);
    columns.push_back(each.tally->column);
  }
  Trial& trial = estimates.trials[*trials.begin()];
  if (trials.size() > 1 || !trial.passes.is_small()) return std::nullopt;

  // A fault is left for the run of the whole script to report.
  try {
    return work_out(estimates, trial, steps, std::move(columns));
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::interrupted) throw;
    return std::nullopt;
  }
}

}  // namespace statesum::script
