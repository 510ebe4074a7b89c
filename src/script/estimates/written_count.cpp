#include "script/estimates/written_count.h"

#include <set>
#include <unordered_map>
#include "numbers/powers.h"
#include "script/trials/summing.h"

namespace statesum::script {
namespace {

// An exact chance has about as many bits as there are passes.
constexpr int64_t kMostExactPasses = 20'000;
constexpr int64_t kMostPasses = 1'000'000;

class BinomialMean {
 public:
  BinomialMean(Estimates& estimates, Values steps, std::vector<uint32_t> columns, std::vector<Case> cases,
               int64_t passes)
      : statistics_(estimates.statistics),
        store_(estimates.store),
        steps_(std::move(steps)),
        columns_(std::move(columns)),
        cases_(std::move(cases)),
        passes_(passes) {}

  Quantity sum() {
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

 private:
  // `weight` is that of the runs in which no pass has gone the first way.
  Quantity sum_from(Quantity weight, const Quantity& first, const Quantity& second) {
    Quantity sum;
    for (int64_t count = 0; count <= passes_; ++count) {
      store_.budget().poll();
      sum += weight * store_.to_quantity(evaluate(count));
      weight =
          weight * (first * Integer(gmp_word(passes_ - count))) / (second * Integer(gmp_word(count + 1)));
    }
    return sum;
  }

  Value evaluate(int64_t count) {
    for (const Value step : steps_) {
      const Statistic& statistic = statistics_[step];
      Values operands = statistic.operands;
      for (Value& operand : operands)
        operand = operand.is(Type::statistic) ? values_[operand.payload()] : operand;
      values_[step.payload()] =
          statistic.tally ? tally_at(statistic.tally->column, count) : statistic.operation(operands);
    }
    return values_[steps_.back().payload()];
  }

  Value tally_at(uint32_t column, int64_t count) {
    const size_t place = std::ranges::find(columns_, column) - columns_.begin();
    return sum_of(store_, product_of(store_, cases_[0].amounts[place], Value::small(count)),
                  product_of(store_, cases_[1].amounts[place], Value::small(passes_ - count)));
  }

  Statistics& statistics_;
  Store& store_;
  Values steps_;
  std::vector<uint32_t> columns_;
  std::vector<Case> cases_;
  int64_t passes_;
  std::unordered_map<uint64_t, Value> values_;
};

}  // namespace

std::optional<Quantity> mean_at_written_count(Estimates& estimates, Value statistic) {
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
  if (trials.size() > 1 || !trial.passes.is_small() || trial.passes.as_small() > kMostPasses)
    return std::nullopt;

  // A fault is left for the run of the whole script to report.
  try {
    std::optional<std::vector<Case>> cases = two_cases_of(estimates, trial, columns);
    if (!cases || cases->size() != 2) return std::nullopt;
    return BinomialMean(estimates, steps, std::move(columns), std::move(*cases), trial.passes.as_small())
        .sum();
  } catch (const Failure& failure) {
    if (failure.kind() == Failure::Kind::interrupted) throw;
    return std::nullopt;
  }
}

}  // namespace statesum::script
