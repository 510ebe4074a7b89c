#include "sweep/sweep.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "base/failure.h"
#include "sweep/random_problem.h"
#include "sweep/split.h"

namespace statesum::sweep {
namespace {

constexpr uint64_t kLargestModulus = (uint64_t{1} << 63) - 1;
constexpr std::array<uint64_t, 5> kModuli = {2, 6, uint64_t{1} << 32, 1'000'000'007, kLargestModulus};

Quantity sum(const Problem& problem, const Arithmetic& arithmetic, Method method, int threads = 1) {
  Budget budget({.threads = threads});
  const Sums sums = solve(problem, Tally::ignored, arithmetic, budget, method);
  return sums.values.empty() ? 0 : sums.values[0];
}

void expect_tight_bounds(const Quantity& bounds, const Quantity& exact) {
  const Interval truth = exact.bounds(100'000);
  EXPECT_GE((truth - bounds.bounds().low()).sign().value_or(0), 0);
  EXPECT_GE((bounds.bounds().high() - truth).sign().value_or(0), 0);
  EXPECT_LT(bounds.bounds().relative_width(), 1e-10);
}

// No two neighbors are both 1, and each 1 has that weight.
Problem hard_squares(uint32_t rows, uint32_t cols, const Integer& weight = 1) {
  Problem problem{
      .rows = rows, .cols = cols, .choices = std::vector(rows * cols, 2U), .mirrored = weight == 1};
  problem.tables = {
      {2, {{0}, {1}}}, {1, {{0}, {0}, {0}, {}}}, {1, {{0}, {0, problem.effects.intern({weight})}}}};
  for (uint32_t cell = 0; cell < rows * cols; ++cell) {
    if (cell >= cols) problem.rules.push_back({{cell - cols, 0}, {cell, 1}});
    if (cell % cols > 0) problem.rules.push_back({{cell - 1, 0}, {cell, 1}});
    problem.rules.push_back({{cell, 2}});
  }
  return problem;
}

TEST(GeneralSweep, AgreesWithBruteForceOnEveryTally) {
  for (uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    RandomProblem random(seed);
    const uint32_t rows = 1 + random.below(3);
    const uint32_t cols = 1 + random.below(3);
    const Problem problem = random.make(rows, cols, rows * cols > 6 ? 2 : 3, true);
    const std::map<uint64_t, Integer> expected = brute_force(problem);

    std::vector<Quantity> moments(3);
    std::vector<Quantity> series(expected.rbegin()->first + 1);
    for (const auto& [tally, weight] : expected) {
      series[tally] = weight;
      for (uint64_t order = 0; order < 3; ++order)
        moments[order] += Integer(weight * power(Integer(tally), order));
    }

    Budget budget;
    const auto ask = [&](Tally tally) {
      return solve(problem, tally, Arithmetic::exact(), budget, Method::general);
    };
    EXPECT_EQ(ask(Tally::ignored).values, std::vector{moments[0]});
    EXPECT_EQ(ask(Tally::moments).values, moments);
    EXPECT_EQ(ask(Tally::largest).values, std::vector{series.back()});
    EXPECT_EQ(ask(Tally::largest).largest, series.size() - 1);

    const std::vector<Quantity> found = ask(Tally::series).values;
    const std::vector<Quantity> residues =
        solve(problem, Tally::series, Arithmetic::modular(2), budget).values;
    series.resize(std::max(series.size(), found.size()));
    ASSERT_EQ(found, series);
    for (size_t tally = 0; tally < series.size(); ++tally) {
      EXPECT_EQ(residues[tally].is_zero(), series[tally].is_zero());
    }
  }
}

TEST(SplitSweep, AgreesWithTheGeneralSweepOnEveryInstructionSet) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (uint64_t seed = 0; seed < 40; ++seed) {
      SCOPED_TRACE(seed);
      RandomProblem random(seed);
      const uint32_t rows = 1 + random.below(7);
      const uint32_t cols = 2 + random.below(6);
      const Problem problem = random.make(rows, cols, cols > 5 ? 2 : 3, seed % 2 == 0);
      const Quantity exact = sum(problem, Arithmetic::exact(), Method::general);
      const uint64_t modulus = kModuli[seed % kModuli.size()];

      EXPECT_EQ(sum(problem, Arithmetic::exact(), Method::split), exact);
      for (const Method method : {Method::split, Method::general}) {
        EXPECT_EQ(sum(problem, Arithmetic::modular(modulus), method).residue(modulus),
                  exact.residue(modulus));
        expect_tight_bounds(sum(problem, Arithmetic::bounded(), method), exact);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(SplitSweep, MeetsInTheMiddleAtEvenAndOddLengths) {
  for (uint32_t rows = 4; rows < 10; ++rows) {
    const Problem problem = hard_squares(rows, 9);
    Budget budget;
    EXPECT_TRUE(SplitPlan::make(problem, budget, {})->meets_in_the_middle());

    const Quantity exact = sum(problem, Arithmetic::exact(), Method::general);
    EXPECT_EQ(sum(problem, Arithmetic::exact(), Method::split), exact);
    expect_tight_bounds(sum(problem, Arithmetic::bounded(), Method::split), exact);
  }
}

// OEIS A006506.
TEST(SplitSweep, CountsHardSquaresOnSeveralThreads) {
  EXPECT_EQ(sum(hard_squares(12, 12), Arithmetic::exact(), Method::split, 3),
            Quantity(Integer("162481813349792588536582997")));

  const Problem wide = hard_squares(6, 22, 3);
  const Arithmetic modular = Arithmetic::modular(kLargestModulus);
  EXPECT_EQ(sum(wide, modular, Method::split, 3), sum(wide, modular, Method::general));
}

TEST(Sweep, ARepeatedRowStandsForMany) {
  for (const int weight : {1, 3}) {
    Problem shortened = hard_squares(5, 6, weight);
    shortened.repeated_row = 2;
    shortened.extra_rows = 96;
    const Quantity expected = sum(hard_squares(101, 6, weight), Arithmetic::exact(), Method::general);
    EXPECT_EQ(sum(shortened, Arithmetic::exact(), Method::general), expected);
    EXPECT_EQ(sum(shortened, Arithmetic::exact(), Method::split), expected);
  }
}

TEST(Sweep, WeightsBeyondDoublesKeepTheirBounds) {
  for (const uint64_t digits : {40, 120, 400}) {
    const Problem problem = hard_squares(6, 8, power(Integer(10), digits));
    const Quantity exact = sum(problem, Arithmetic::exact(), Method::general);
    expect_tight_bounds(sum(problem, Arithmetic::bounded(), Method::split), exact);
  }
}

TEST(Sweep, NoRunGivesNoSum) {
  Problem problem = hard_squares(4, 4);
  problem.tables[2].moves[0] = {};
  Budget budget;
  for (const Method method : {Method::general, Method::split}) {
    EXPECT_TRUE(solve(problem, Tally::ignored, Arithmetic::modular(7), budget, method).values.empty());
  }
}

Failure::Kind failure_of(const Problem& problem, Limits limits) {
  Budget budget(std::move(limits));
  try {
    solve(problem, Tally::ignored, Arithmetic::modular(7), budget);
  } catch (const Failure& failure) {
    return failure.kind();
  }
  return Failure::Kind::fault;
}

TEST(Sweep, RefusesWhatCannotFitAndStopsWhenAsked) {
  EXPECT_EQ(failure_of(hard_squares(36, 36), {.memory = 100'000'000}), Failure::Kind::memory);
  EXPECT_EQ(failure_of(hard_squares(3, 120), {}), Failure::Kind::memory);

  const std::atomic<bool> cancelled = true;
  EXPECT_EQ(failure_of(hard_squares(28, 28), {.cancelled = &cancelled}), Failure::Kind::interrupted);
}

}  // namespace
}  // namespace statesum::sweep
