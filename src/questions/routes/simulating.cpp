// Each estimate is a ratio of two weighted sums, and its standard error comes from the delta method.
#include "questions/routes/simulating.h"

#include <algorithm>
#include <cmath>
#include <random>

#include <fmt/format.h>

#include "base/collections.h"
#include "base/text.h"
#include "process/sampling/trials.h"
#include "program/containers/mappings.h"
#include "program/values/printing.h"
#include "questions/answers/queries.h"
#include "questions/routes/heading.h"

namespace statesum {
namespace {

using Real = Trials::Real;
using Runs = Trials::Runs;

// A seed must repeat its answer, so it gets the steps of about two seconds, unless they take far longer.
Allowance allowance_of(const Options& options) {
  if (options.trials) return {.trials = *options.trials};
  const double most_seconds = options.timeout.value_or(HUGE_VAL) / 2;
  if (options.seed) return {.steps = 5'000'000, .seconds = std::min(20.0, most_seconds)};
  return {.seconds = std::min(2.0, most_seconds)};
}

Runs together(const Runs& a, const Runs& b) {
  return {a.count + b.count, a.weight + b.weight, a.squared_weight + b.squared_weight};
}

// The sum of (d - center) ** power, from the sums of the powers of d.
Real centered(std::span<const Real> sums, Real center, int power) {
  Real sum = 0;
  Real factor = 1;
  for (int lower = power; lower >= 0; --lower) {
    sum += factor * sums[lower];
    factor *= -center * lower / (power - lower + 1);
  }
  return sum;
}

class Estimator {
 public:
  Estimator(const Trials& trials, const Query& query, Store& store, Answer& answer)
      : trials_(trials),
        query_(query),
        store_(store),
        answer_(answer),
        kept_(together(trials.ended, trials.cut_off)) {}

  void fill_in(std::optional<uint64_t> top) {
    if (trials_.ended.count == 0) {
      throw Failure(Failure::Kind::precision,
                    fmt::format("of {} simulated runs none was kept and ended, and {} were cut off",
                                with_commas(trials_.count), with_commas(trials_.cut_off.count)))
          .help("raise --trials, or leave out --simulate");
    }

    if (query_.statistic == Query::Statistic::moments) {
      add_moments();
    } else if (query_.statistic == Query::Statistic::distribution) {
      add_outcomes(top);
    } else {
      add_chance();
    }
    add_notes();
  }

 private:
  // `squares` is the sum of the squared weighted deviations of `runs`.
  Number estimate(Real value, Real squares, const Runs& runs) const {
    const Real error = std::sqrt(std::max<Real>(squares, 0)) / runs.weight;
    const Real digits = error == 0 || value == 0 ? 15 : std::log10(std::abs(value) / error) + 4;
    return {.kind = Number::Kind::estimate,
            .decimal = fmt::format("{:.{}g}", value, static_cast<int>(std::clamp<Real>(digits, 4, 15))),
            .standard_error = fmt::format("{:.3g}", error),
            .trials = std::to_string(trials_.count)};
  }

  Number share_of(const Runs& runs) const {
    const Real share = runs.weight / kept_.weight;
    const Real others = kept_.squared_weight - runs.squared_weight;
    return estimate(share, runs.squared_weight * (1 - share) * (1 - share) + others * share * share, kept_);
  }

  void add_chance() {
    const auto successes = trials_.outcomes.find(Value::small(1).bits());
    const Runs runs = successes == trials_.outcomes.end() ? Runs() : successes->second.runs;
    answer_.number = share_of(runs);
    if (runs.count > 0 && runs.count < kept_.count) return;

    // A chance above this would have shown in 95% of simulations.
    const std::string bound =
        fmt::format("{:.3g}", -std::expm1(std::log(0.05) / static_cast<double>(kept_.count)));
    if (runs.count == 0) answer_.number->upper_bound = bound;
    answer_.notes.push_back(fmt::format(
        "no {} was seen, so with 95% confidence an upper bound on its chance is {}{}",
        runs.count == 0 ? "success" : "failure", bound,
        trials_.may_be_weighted ? "; that leaves out the weights, which may favor rare runs" : ""));
  }

  Number moment_of(const Trials::Moments& part) const {
    const Runs& runs = trials_.ended;
    const Real mean = part.by_weight[1] / runs.weight;
    const auto about_mean = [&](int power) { return centered(part.by_squared_weight, mean, power); };
    if (!query_.wants_squares) return estimate(part.origin + mean, about_mean(2), runs);

    const Real variance = std::max<Real>(centered(part.by_weight, mean, 2) / runs.weight, 0);
    return estimate(variance,
                    about_mean(4) - 2 * variance * about_mean(2) + variance * variance * about_mean(0), runs);
  }

  void add_moments() {
    if (trials_.parts.empty()) throw fault("the outcome is an empty tuple");
    for (const Trials::Moments& part : trials_.parts) answer_.parts.push_back(moment_of(part));
    if (!trials_.is_tuple) answer_.number = std::exchange(answer_.parts, {})[0];
  }

  void add_outcomes(std::optional<uint64_t> top) {
    std::vector<Trials::Share> shares =
        mapped(trials_.outcomes, [](const auto& each) { return each.second; });
    std::ranges::sort(shares, [&](const auto& a, const auto& b) {
      return ascending_order(store_, a.outcome, b.outcome) < 0;
    });
    if (top)
      std::ranges::stable_sort(shares, std::greater(), [](const auto& each) { return each.runs.weight; });

    Runs rest = trials_.cut_off;
    for (const Trials::Share& share : shares) {
      store_.budget().poll();
      if (answer_.outcomes.size() < top.value_or(SIZE_MAX)) {
        answer_.outcomes.push_back({to_repr(store_, share.outcome), share_of(share.runs)});
      } else {
        rest = together(rest, share.runs);
      }
    }
    answer_.rest = share_of(rest);
  }

  void add_notes() {
    if (trials_.cut_off.count > 0) {
      answer_.notes.push_back(fmt::format(
          "{} of {} runs were cut off, since they went on too long; they {}",
          with_commas(trials_.cut_off.count), with_commas(trials_.count),
          query_.statistic == Query::Statistic::moments     ? "are left out, which may bias the estimate"
          : query_.statistic == Query::Statistic::successes ? "count as no success"
                                                            : "count among the rest"));
    }

    // Kish's effective sample size.
    constexpr Real kFewRuns = 100;
    const Real effective = kept_.weight * kept_.weight / kept_.squared_weight;
    if (effective < kFewRuns) {
      answer_.notes.push_back(fmt::format(
          "the kept runs are worth only {:.0f} of equal weight, so the standard error is rough", effective));
    }
  }

  const Trials& trials_;
  const Query& query_;
  Store& store_;
  Answer& answer_;
  Runs kept_;
};

}  // namespace

Answer simulate(const Inquiry& inquiry, const Parameters& parameters) {
  const Options& options = inquiry.options;
  const Query query = make_query(inquiry.question, options);
  const auto make_instance = [&] { return inquiry.instance(parameters); };
  Answer answer = blank_answer(inquiry, *make_instance(), &query);

  Store store(inquiry.budget);
  const uint64_t seed = options.seed ? *options.seed : std::random_device()();
  const Trials trials = run_trials(make_instance, query, seed, allowance_of(options), store);
  Estimator(trials, query, store, answer).fill_in(options.top);
  if (!options.seed)
    answer.notes.push_back(
        fmt::format("--seed {} --trials {} simulates the same runs again", seed, trials.count));
  return answer;
}

}  // namespace statesum
