#include "questions/checks/trial_checks.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "program/values/printing.h"
#include "questions/answers/comparing.h"

namespace statesum {
namespace {

using Real = Trials::Real;

// Fewer runs than this pass nearly any answer.
constexpr uint64_t kFewestRuns = 100;

// Leaves room for a million tests, of the outcomes of one distribution.
constexpr double kLeastSurprise = 45;

// A group's mean is two standard errors out with a chance of at most 1/4 (Chebyshev). That so many of the 32
// are has a chance below 10^-12.
constexpr int kManyGroups = 28;

// Sums of doubles are no more exact than this, relatively.
constexpr Real kRounding = 1e-9;

struct Ends {
  double low;
  double high;
};

Ends ends_of(const Number& number) {
  if (number.exact.ends_with("inf"))
    return number.exact == "inf" ? Ends{HUGE_VAL, HUGE_VAL} : Ends{-HUGE_VAL, -HUGE_VAL};
  const Interval bounds = bounds_of(number);
  return {bounds.low_double(), bounds.high_double()};
}

[[noreturn]] void contradict(const std::string& what, const Number* number, const std::string& seen) {
  throw mismatch(
      fmt::format("{} is {}, but simulated runs of the plain program give {}", what, written(number), seen));
}

// The Kullback-Leibler divergence. Times the number of runs, it is the exponent of Chernoff's bound.
double divergence(double share, double chance) {
  const auto part = [](double a, double b) { return a == 0 ? 0 : a * std::log(a / b); };
  return part(share, chance) + part(1 - share, 1 - chance);
}

struct Tests {
  const Trials& trials;
  Store& store;

  uint64_t kept() const { return trials.ended.count + trials.cut_off.count; }

  uint64_t successes() const {
    const auto found = trials.outcomes.find(Value::small(1).bits());
    return found == trials.outcomes.end() ? 0 : found->second.runs.count;
  }

  void test_chance(const std::string& what, const Number& chance, uint64_t hits, uint64_t runs) const {
    const Ends ends = ends_of(chance);
    const auto count = static_cast<double>(runs);
    const double least = static_cast<double>(hits) / count;
    const double most = static_cast<double>(hits + trials.cut_off.count) / count;
    const double surprise = least > ends.high ? divergence(least, ends.high)
                            : most < ends.low ? divergence(most, std::min(ends.low, 1.0))
                                              : 0;
    if (count * surprise > kLeastSurprise)
      contradict(what, &chance, fmt::format("{} in {}", with_commas(hits), with_commas(runs)));
  }

  void test_outcomes(const Answer& answer) const {
    std::map<std::string, uint64_t> seen;
    for (const auto& [key, share] : trials.outcomes)
      seen[outcome_key(to_repr(store, share.outcome))] += share.runs.count;

    for (const Outcome& outcome : answer.outcomes) {
      const auto hits = seen.extract(outcome_key(outcome.outcome));
      test_chance("the chance of " + outcome.outcome, outcome.number, hits ? hits.mapped() : 0, kept());
    }
    uint64_t others = 0;
    for (const auto& [outcome, count] : seen) others += count;
    if (answer.rest) test_chance("the chance of the rest", *answer.rest, others, kept());
  }

  void test_extreme(const Number& extreme, int side) const {
    const Ends ends = ends_of(extreme);
    for (const auto& [key, share] : trials.outcomes) {
      if (!share.outcome.is_finite()) continue;
      const Interval value = store.to_quantity(share.outcome).bounds();
      if (side > 0 ? value.low_double() > ends.high : value.high_double() < ends.low)
        contradict("the answer", &extreme, to_repr(store, share.outcome));
    }
  }

  // False if too many groups are empty or cut off for the test to fail.
  bool test_mean(const Number& mean, const Number& variance, size_t part) const {
    const Ends ends = ends_of(mean);
    const Real spread = std::sqrt(ends_of(variance).high);
    const Trials::Moments& moments = trials.parts[part];

    int whole = 0;
    int far = 0;
    for (const Trials::Group& group : trials.groups) {
      if (group.ended == 0 || group.has_cut_off) continue;
      const Real seen = moments.origin + group.sums[part] / group.ended;
      const Real room = 2 * spread / std::sqrt(static_cast<Real>(group.ended)) +
                        kRounding * (std::abs(seen) + std::abs(moments.origin));
      ++whole;
      far += seen < ends.low - room || seen > ends.high + room ? 1 : 0;
    }
    if (far >= kManyGroups)
      contradict("the mean", &mean,
                 fmt::format("about {:.6g}", moments.origin + moments.by_weight[1] / trials.ended.weight));
    return whole >= kManyGroups && std::isfinite(spread);
  }

  bool test_means(const Answer& means, const Answer& variances) const {
    if (means.number) return trials.parts.size() == 1 && test_mean(*means.number, *variances.number, 0);
    if (means.parts.size() != trials.parts.size()) return false;

    bool has_told = true;
    for (size_t part = 0; part < means.parts.size(); ++part)
      has_told &= test_mean(means.parts[part], variances.parts[part], part);
    return has_told;
  }
};

}  // namespace

bool trials_can_test(const Answer& answer, const Options& options) {
  using enum Question;
  const std::array questions = {total, prob, mean, dist, max, min};
  return std::ranges::count(questions, answer.question) > 0 && !options.modulus && !options.counts &&
         options.goal == Options::Goal::none;
}

bool test_by_trials(const Answer& answer, const Answer* variance, const Trials& trials, Store& store) {
  const Tests tests{trials, store};
  if (trials.ended.count < kFewestRuns) return false;
  if (answer.question == Question::max || answer.question == Question::min) {
    tests.test_extreme(*answer.number, answer.question == Question::max ? 1 : -1);
    return true;
  }
  if (trials.may_be_weighted) return false;

  if (answer.question == Question::mean) return tests.test_means(answer, *variance);
  if (answer.question == Question::dist) {
    tests.test_outcomes(answer);
  } else {
    const uint64_t runs = answer.question == Question::total ? trials.count : tests.kept();
    tests.test_chance("the answer", *answer.number, tests.successes(), runs);
  }
  return true;
}

}  // namespace statesum
