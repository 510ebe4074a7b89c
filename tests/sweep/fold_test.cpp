// Folded problems and their split sweeps, against the general sweep of the problem as it was.
#include "sweep/symmetry/fold.h"

#include <gtest/gtest.h>

#include "sweep/pattern_problem.h"
#include "sweep/random_problem.h"
#include "sweep/split/split.h"
#include "sweep/sweep.h"

namespace statesum::sweep {
namespace {

Sums general_sums(const Problem& problem, Tally tally) {
  Budget budget;
  return solve(problem, tally, Arithmetic::exact(), budget, SweepKind::general);
}

std::map<uint64_t, Integer> weight_by_tally(const Problem& problem) {
  const std::vector<Quantity> series = general_sums(problem, Tally::series).values;
  std::map<uint64_t, Integer> weights;
  for (size_t tally = 0; tally < series.size(); ++tally) {
    if (!series[tally].is_zero()) weights[tally] = series[tally].exact().get_num();
  }
  return weights;
}

struct Folding {
  bool folds = false;
  bool meets = false;
  uint32_t symmetries = 0;
};

Folding expect_folded_agreement(const Problem& problem) {
  Budget budget;
  SplitPlan::Wishes wishes = {.insists = true, .folds = true, .most_growth = INFINITY};
  const auto plan = SplitPlan::make(problem, budget, wishes);
  if (!plan) return {};

  const Sums general = general_sums(problem, Tally::ignored);
  const Quantity expected = general.values.empty() ? 0 : general.values[0];
  EXPECT_EQ(sweep_split(*plan, Arithmetic::exact(), budget), expected);
  EXPECT_EQ(sweep_by_primes(*plan, budget), expected);

  const Interval bounds = sweep_split(*plan, Arithmetic::bounded(), budget)->bounds();
  EXPECT_EQ(Interval::hull(bounds, expected.bounds(1000)), bounds);

  wishes.lanes = kNarrowLanes;
  if (const auto narrow = SplitPlan::make(problem, budget, wishes)) {
    EXPECT_EQ(sweep_split(*narrow, Arithmetic::modular(kModulus), budget)->residue(kModulus),
              expected.residue(kModulus));
  }
  return {true, plan->meets_in_the_middle(), plan->symmetries()};
}

TEST(Fold, KeepsEveryTallyOfRulesWithoutAnySymmetry) {
  int compared = 0;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    RandomProblem random(seed);
    const Problem problem = random.make(1 + random.below(3), 1 + random.below(6), 2, seed % 2 == 0);

    Budget budget;
    const std::optional<Problem> pairs = folded(problem, budget);
    if (!pairs) continue;
    ++compared;
    ASSERT_EQ(weight_by_tally(*pairs), brute_force(problem));
  }
  EXPECT_GT(compared, 300);
}

Problem random_foldable_problem(uint32_t seed) {
  std::mt19937 random(seed);
  const bool is_long = seed % 5 == 0;
  const int rows = is_long ? 12 : 1 + random() % 7;
  const int cols = 3 + random() % 6;
  const int height = cols < 6 ? 2 + random() % 2 : 2;

  return nearly_symmetric(random, seed, {rows, cols, 2, height, is_long});
}

TEST(Fold, KeepsTheSumOfTheSplitSweep) {
  int all = 0;
  int long_ones = 0;
  for (uint32_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_foldable_problem(seed);
    const bool folds = expect_folded_agreement(problem).folds;
    all += folds ? 1 : 0;
    long_ones += folds && problem.extra_rows > 0 ? 1 : 0;
  }
  EXPECT_GT(all, 300);
  EXPECT_GT(long_ones, 40);
}

// Rules along a row, with their reflections, and rules between rows that read the same upside down. With
// `flips`, none can tell 0 from 1.
Problem mirrored_problem(uint32_t seed, bool flips) {
  std::mt19937 random(seed);
  PatternProblem builder(4 + random() % 6, 3 + random() % 9, 2);

  const auto forbid = [&](std::vector<std::pair<int, int>> offsets, size_t filling) {
    Pattern pattern{std::move(offsets)};
    pattern.weights.assign(size_t{1} << pattern.offsets.size(), 1);
    pattern.weights[filling] = 0;
    if (flips) pattern.weights[pattern.weights.size() - 1 - filling] = 0;
    for (const bool is_image : {false, true}) builder.place(pattern, is_image);
  };

  if (random() % 4 != 0) forbid({{0, 0}, {0, 1}, {0, 2}}, 1 + random() % 7);
  if (!flips && random() % 4 != 0) forbid({{0, 0}, {1, 0}}, 0b11);
  for (int count = flips ? 1 + random() % 2 : random() % 2; count > 0; --count) {
    const size_t above = 1 + random() % 3;
    const size_t below = random() % 4;
    forbid({{0, 0}, {0, 1}, {1, 0}, {1, 1}}, above + 4 * below);
    forbid({{0, 0}, {0, 1}, {1, 0}, {1, 1}}, below + 4 * above);
  }

  Problem problem = builder.finish();
  problem.mirrored = true;
  return problem;
}

TEST(Fold, MeetsInTheMiddleThoughPalindromesAreTheirOwnImages) {
  std::map<uint32_t, int> met_by_symmetries;
  for (uint32_t seed = 0; seed < 700; ++seed) {
    SCOPED_TRACE(seed);
    const Folding outcome = expect_folded_agreement(mirrored_problem(seed, seed % 2 == 0));
    met_by_symmetries[outcome.symmetries] += outcome.meets ? 1 : 0;
  }
  EXPECT_GT(met_by_symmetries[2], 50);
  EXPECT_GT(met_by_symmetries[4], 10);
}

TEST(Fold, MeetsOnHardSquaresOfEveryParity) {
  for (int rows = 4; rows < 8; ++rows) {
    for (int cols = 3; cols < 17; ++cols) {
      SCOPED_TRACE(testing::Message() << rows << " by " << cols);
      EXPECT_TRUE(
          expect_folded_agreement(on_pairs(rows, cols, 2, [](int a, int b) { return a + b < 2; })).meets);
    }
  }
}

TEST(Fold, IsNotPlannedForRowsThatMustAscend) {
  Problem problem = on_pairs(6, 6, 2, std::less_equal());
  problem.mirrored = false;
  EXPECT_FALSE(expect_folded_agreement(problem).folds);
}

}  // namespace
}  // namespace statesum::sweep
