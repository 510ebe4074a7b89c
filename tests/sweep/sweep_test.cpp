#include "sweep/sweep.h"

#include <gtest/gtest.h>

#include "base/failure.h"
#include "engine/instruction_sets.h"
#include "sweep/random_problem.h"
#include "sweep/split/split.h"

namespace statesum::sweep {
namespace {

constexpr uint64_t kLargestModulus = (uint64_t{1} << 63) - 1;
constexpr std::array<uint64_t, 5> kModuli = {2, 6, uint64_t{1} << 32, 1'000'000'007, kLargestModulus};

Quantity sum(const Problem& problem, const Arithmetic& arithmetic, SweepKind method, int threads = 1) {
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
      return solve(problem, tally, Arithmetic::exact(), budget, SweepKind::general);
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
  for (const int64_t set : kInstructionSets) {
    use_instruction_set(set);
    for (uint64_t seed = 0; seed < 40; ++seed) {
      SCOPED_TRACE(seed);
      RandomProblem random(seed);
      const uint32_t rows = 1 + random.below(7);
      const uint32_t cols = 2 + random.below(6);
      const Problem problem = random.make(rows, cols, cols > 5 ? 2 : 3, seed % 2 == 0);
      const Quantity exact = sum(problem, Arithmetic::exact(), SweepKind::general);
      const uint64_t modulus = kModuli[seed % kModuli.size()];

      EXPECT_EQ(sum(problem, Arithmetic::exact(), SweepKind::split), exact);
      for (const SweepKind method : {SweepKind::split, SweepKind::general}) {
        EXPECT_EQ(sum(problem, Arithmetic::modular(modulus), method).residue(modulus),
                  exact.residue(modulus));
        expect_tight_bounds(sum(problem, Arithmetic::bounded(), method), exact);
      }
    }
  }
}

TEST(SplitSweep, AgreesWithTheGeneralSweepOnConnections) {
  int with_runs = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    RandomProblem random(seed);
    const uint32_t rows = 1 + random.below(5);
    const uint32_t cols = 2 + random.below(5);
    Problem problem = random.make(rows, cols, cols > 4 ? 2 : 3, seed % 2 == 0);
    if (seed % 3 != 0) problem.rules.clear();
    for (int count = cols < 5 ? 1 + random.below(2) : 1; count > 0; --count) random.add_connection(problem);

    Budget budget;
    const auto plan = SplitPlan::make(problem, budget, {.insists = true, .moves_cut = seed % 5 == 0});
    const Quantity expected = sum(problem, Arithmetic::exact(), SweepKind::general);
    ASSERT_EQ(sweep_split(*plan, Arithmetic::exact(), budget), expected);
    with_runs += expected.is_zero() ? 0 : 1;
  }
  EXPECT_GT(with_runs, 250);
}

// Each rule looks only at how far apart two cells' values lie on a circle, or only at whether they are equal.
Problem symmetric_problem(RandomProblem& random, uint32_t rows, uint32_t cols, uint32_t values) {
  Problem problem{.rows = rows, .cols = cols, .choices = std::vector(rows * cols, values)};
  const int kind = random.below(3);
  const bool has_weights = random.below(2) == 0;
  std::vector<Move> by_distance(values);
  for (uint32_t distance = 0; distance < values; ++distance) {
    if (has_weights) by_distance[distance] = {0, problem.effects.intern({1 + random.below(3)})};
    if (!has_weights)
      by_distance[distance].next = distance == 0 || (distance > 1 && random.below(3) == 0) ? kDropped : 0;
    if (kind == 1) by_distance[distance] = by_distance[std::min(distance, values - distance)];
    if (kind == 2) by_distance[distance] = by_distance[std::min(distance, 1U)];
  }
  problem.mirrored = !has_weights && kind != 0;

  problem.tables = {{values}, {1}};
  for (uint32_t first = 0; first < values; ++first) {
    problem.tables[0].moves.push_back({first});
    for (uint32_t second = 0; second < values; ++second)
      problem.tables[1].moves.push_back(by_distance[(second + values - first) % values]);
  }
  for (uint32_t cell = 0; cell < rows * cols; ++cell) {
    if (cell >= cols) problem.rules.push_back({{cell - cols, 0}, {cell, 1}});
    if (cell % cols > 0) problem.rules.push_back({{cell - 1, 0}, {cell, 1}});
  }
  return problem;
}

TEST(SplitSweep, MergesStatesUpToRenaming) {
  int meetings = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    RandomProblem random(seed);
    const uint32_t values = 2 + random.below(5);
    const uint32_t rows = 1 + random.below(7);
    const Problem problem = symmetric_problem(random, rows, 2 + random.below(values > 3 ? 3 : 6), values);

    Budget budget;
    const auto plan = SplitPlan::make(problem, budget, {.insists = true});
    EXPECT_GE(plan->symmetries(), values);
    meetings += plan->meets_in_the_middle() ? 1 : 0;

    const Quantity exact = sum(problem, Arithmetic::exact(), SweepKind::general);
    const uint64_t modulus = kModuli[seed % kModuli.size()];
    ASSERT_EQ(sum(problem, Arithmetic::exact(), SweepKind::split), exact);
    ASSERT_EQ(sum(problem, Arithmetic::modular(modulus), SweepKind::split).residue(modulus),
              exact.residue(modulus));
    expect_tight_bounds(sum(problem, Arithmetic::bounded(), SweepKind::split), exact);
  }
  EXPECT_GT(meetings, 10);
}

TEST(SplitSweep, OneRuleCanBreakASymmetry) {
  RandomProblem random(1);
  Problem problem = symmetric_problem(random, 5, 5, 3);
  problem.mirrored = false;
  problem.tables.push_back({1, {{0}, {0, problem.effects.intern({2})}, {0, problem.effects.intern({3})}}});
  problem.rules.push_back({{23, 2}});

  Budget budget;
  EXPECT_EQ(SplitPlan::make(problem, budget, {.insists = true})->symmetries(), 1);
}

// The first column has an even number of ones. Swapping 0 and 1 keeps that only at an even length.
TEST(SplitSweep, ASymmetryOfTheGivenRowsNeedNotHoldForMore) {
  Problem problem{.rows = 6, .cols = 4, .choices = std::vector(24, 2U), .repeated_row = 2};
  problem.tables = {{2, {{0}, {1}}}, {2, {{0}, {1}, {1}, {0}}}, {1, {{0}, {}, {}, {0}}}};
  problem.rules = {{{0, 0}, {4, 1}, {8, 1}, {12, 1}, {16, 1}, {20, 2}}};

  Budget budget;
  EXPECT_EQ(SplitPlan::make(problem, budget, {.insists = true})->symmetries(), 2);
  problem.extra_rows = 1;
  EXPECT_EQ(SplitPlan::make(problem, budget, {.insists = true})->symmetries(), 1);
}

// Its halves are wide enough to be cut into stages.
TEST(SplitSweep, AgreesWithTheGeneralSweepOnAWideFrontier) {
  const Problem wide = hard_squares(3, 28, 2);
  const Arithmetic modular = Arithmetic::modular(kLargestModulus);
  EXPECT_EQ(sum(wide, modular, SweepKind::split), sum(wide, modular, SweepKind::general));
}

TEST(SplitSweep, MeetsInTheMiddleAtEvenAndOddLengths) {
  for (uint32_t rows = 4; rows < 10; ++rows) {
    const Problem problem = hard_squares(rows, 9);
    Budget budget;
    EXPECT_TRUE(SplitPlan::make(problem, budget, {})->meets_in_the_middle());

    const Quantity exact = sum(problem, Arithmetic::exact(), SweepKind::general);
    EXPECT_EQ(sum(problem, Arithmetic::exact(), SweepKind::split), exact);
    expect_tight_bounds(sum(problem, Arithmetic::bounded(), SweepKind::split), exact);
  }
}

// OEIS A006506.
TEST(SplitSweep, CountsHardSquaresOnSeveralThreads) {
  EXPECT_EQ(sum(hard_squares(12, 12), Arithmetic::exact(), SweepKind::split, 3),
            Quantity(Integer("162481813349792588536582997")));

  const Problem wide = hard_squares(6, 22, 3);
  const Arithmetic modular = Arithmetic::modular(kLargestModulus);
  EXPECT_EQ(sum(wide, modular, SweepKind::split, 3), sum(wide, modular, SweepKind::general));
}

TEST(Sweep, ARepeatedRowStandsForMany) {
  for (const int weight : {1, 3}) {
    Problem shortened = hard_squares(5, 6, weight);
    shortened.repeated_row = 2;
    shortened.extra_rows = 96;
    const Quantity expected = sum(hard_squares(101, 6, weight), Arithmetic::exact(), SweepKind::general);
    EXPECT_EQ(sum(shortened, Arithmetic::exact(), SweepKind::general), expected);
    EXPECT_EQ(sum(shortened, Arithmetic::exact(), SweepKind::split), expected);
  }
}

TEST(Sweep, WeightsBeyondDoublesKeepTheirBounds) {
  for (const uint64_t digits : {40, 120, 400}) {
    const Problem problem = hard_squares(6, 8, power(Integer(10), digits));
    const Quantity exact = sum(problem, Arithmetic::exact(), SweepKind::general);
    expect_tight_bounds(sum(problem, Arithmetic::bounded(), SweepKind::split), exact);
  }
}

TEST(Sweep, NoRunGivesNoSum) {
  Problem problem = hard_squares(4, 4);
  problem.tables[2].moves[0] = {};
  Budget budget;
  for (const SweepKind method : {SweepKind::general, SweepKind::split}) {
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
  EXPECT_EQ(failure_of(hard_squares(38, 38), {.memory = 100'000'000}), Failure::Kind::memory);
  EXPECT_EQ(failure_of(hard_squares(3, 120), {}), Failure::Kind::memory);

  const std::atomic<bool> cancelled = true;
  EXPECT_EQ(failure_of(hard_squares(28, 28), {.cancelled = &cancelled}), Failure::Kind::interrupted);
}

}  // namespace
}  // namespace statesum::sweep
