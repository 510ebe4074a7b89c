// Both sweeps where they use a reflection, against the general sweep without it.
#include <gtest/gtest.h>

#include <random>

#include "sweep/general/general.h"
#include "sweep/pattern_problem.h"
#include "sweep/random_problem.h"
#include "sweep/rules/clauses.h"
#include "sweep/split/split.h"
#include "sweep/sweep.h"

namespace statesum::sweep {
namespace {

struct Outcome {
  bool reflects;
  bool meets;
  uint32_t symmetries;
};

Outcome expect_agreement(const Problem& problem) {
  Budget budget;
  const Sums general = solve(problem, Tally::ignored, Arithmetic::exact(), budget, SweepKind::general);
  const Quantity expected = general.values.empty() ? 0 : general.values[0];

  const auto narrow =
      SplitPlan::make(problem, budget, {.insists = true, .lanes = kNarrowLanes, .reflects = true});
  if (narrow) {
    EXPECT_EQ(sweep_split(*narrow, Arithmetic::modular(kModulus), budget)->residue(kModulus),
              expected.residue(kModulus));
  }

  const auto plan = SplitPlan::make(problem, budget, {.insists = true, .reflects = true});
  EXPECT_EQ(sweep_split(*plan, Arithmetic::exact(), budget), expected);
  EXPECT_EQ(sweep_by_primes(*plan, budget), expected);
  return {plan->reflects(), plan->meets_in_the_middle(), plan->symmetries()};
}

Problem random_problem(uint32_t seed) {
  std::mt19937 random(seed);
  const bool is_long = seed % 5 == 0;
  const int rows = is_long ? 9 : 1 + random() % 7;
  const int cols = 2 + random() % 6;
  const uint32_t choices = cols < 5 ? 2 + random() % 2 : 2;
  const int height = cols < 6 && choices == 2 ? 2 + random() % 2 : 2;

  return nearly_symmetric(random, seed, {rows, cols, choices, height, is_long});
}

TEST(Reflection, KeepsTheSumOfTheSplitSweepWhetherItHoldsOrNot) {
  int reflected = 0;
  int reflected_and_long = 0;
  for (uint32_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_problem(seed);
    const bool reflects = expect_agreement(problem).reflects;
    reflected += reflects ? 1 : 0;
    reflected_and_long += reflects && problem.extra_rows > 0 ? 1 : 0;
  }
  EXPECT_GT(reflected, 300);
  EXPECT_GT(reflected_and_long, 50);
}

TEST(Reflection, KeepsEveryTallyOfTheGeneralSweepWhetherItHoldsOrNot) {
  int merged = 0;
  for (uint32_t seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = random_problem(seed);
    Budget budget;
    const Schedule plain(problem, budget);
    const Schedule merging = Schedule::merging_reflections(problem, budget);
    merged += merging.step(merging.kind_of(0), problem.cols - 1).reflection ? 1 : 0;

    for (const Tally tally : {Tally::ignored, Tally::moments, Tally::series, Tally::largest}) {
      const Sums expected = sweep_generally(problem, plain, tally, Arithmetic::exact(), budget);
      Sums found = sweep_generally(problem, merging, tally, Arithmetic::exact(), budget);
      while (found.values.size() < expected.values.size()) found.values.emplace_back(0);
      ASSERT_EQ(found.values, expected.values);
      ASSERT_EQ(found.largest, expected.largest);
    }
  }
  EXPECT_GT(merged, 300);
}

TEST(Reflection, GoesWithMeetingInTheMiddleAndWithRenaming) {
  for (int rows = 4; rows < 12; ++rows) {
    for (int cols = 6; cols < 10; ++cols) {
      SCOPED_TRACE(testing::Message() << rows << " by " << cols);
      const Outcome squares =
          expect_agreement(on_pairs(rows, cols, 2, [](int a, int b) { return a + b < 2; }));
      EXPECT_TRUE(squares.reflects && squares.meets);

      const Outcome colors = expect_agreement(on_pairs(rows, cols, 3, std::not_equal_to()));
      EXPECT_TRUE(colors.reflects && colors.symmetries == 6);
      EXPECT_TRUE(colors.meets || cols < 8);
    }
  }
}

TEST(Reflection, IsNotFoundInRowsThatMustAscend) {
  Problem problem = on_pairs(6, 6, 3, std::less_equal());
  problem.mirrored = false;
  EXPECT_FALSE(expect_agreement(problem).reflects);
}

TEST(Clauses, DoNotShowHowConditionsWereJoined) {
  Problem problem = on_pairs(2, 2, 2, [](int a, int b) { return a + b < 2; });
  const std::vector<Clause> expected = {{{{2, 1}, {3, 1}}}, {{{1, 1}, {3, 1}}}};
  EXPECT_TRUE(
      std::ranges::is_permutation(clauses_of(problem, problem.rules.back(), problem.effects), expected));
}

}  // namespace
}  // namespace statesum::sweep
