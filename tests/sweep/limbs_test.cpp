// Exact sums on limbs, and residues in narrow lanes, against the general sweep and against primes.
#include <gtest/gtest.h>

#include "engine/instruction_sets.h"
#include "sweep/random_problem.h"
#include "sweep/split/split.h"
#include "sweep/split/split_choices.h"
#include "sweep/sweep.h"

namespace statesum::sweep {
namespace {

Quantity general_sum(const Problem& problem) {
  Budget budget;
  const Sums sums = solve(problem, Tally::ignored, Arithmetic::exact(), budget, SweepKind::general);
  return sums.values.empty() ? 0 : sums.values[0];
}

// Every cell takes one of two values, which weigh 1 and `weight`. Nothing is dropped, so every number grows
// by the whole gain.
Problem free_cells(uint32_t rows, uint32_t cols, const Integer& weight) {
  Problem problem{.rows = rows, .cols = cols, .choices = std::vector(rows * cols, 2U)};
  problem.tables = {{1, {{0}, {0, problem.effects.intern({weight})}}}};
  for (uint32_t cell = 0; cell < rows * cols; ++cell) problem.rules.push_back({{cell, 0}});
  return problem;
}

TEST(Limbs, AgreeWithTheGeneralSweepAndWithPrimes) {
  int with_several_limbs = 0;
  for (uint64_t seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    use_instruction_set(kInstructionSets[seed / 2 % kInstructionSets.size()]);
    RandomProblem random(seed);
    random.keep_weights_small();
    const uint32_t rows = 1 + random.below(40);
    const uint32_t cols = 2 + random.below(5);
    const Problem problem = random.make(rows, cols, cols > 3 ? 2 : 3, seed % 2 == 0);

    Budget budget({.threads = 2});
    const auto plan = SplitPlan::make(problem, budget, {.insists = true});
    const Quantity expected = general_sum(problem);
    ASSERT_EQ(sweep_split(*plan, Arithmetic::exact(), budget), expected);
    ASSERT_EQ(sweep_by_primes(*plan, budget), expected);
    with_several_limbs += limbs_if_better(*plan, budget) && bit_length(expected.exact()) > 128 ? 1 : 0;
  }
  EXPECT_GT(with_several_limbs, 60);
}

TEST(Limbs, HoldEveryGainBelowHalfAWord) {
  for (int bits = 1; bits <= 33; ++bits) {
    for (const int offset : {-1, 0, 1}) {
      const Integer gain = (Integer(1) << bits) + offset;
      if (gain < 2) continue;
      const Problem problem = free_cells(50, 2, gain - 1);

      Budget budget;
      const auto plan = SplitPlan::make(problem, budget, {.insists = true});
      EXPECT_EQ(limbs_if_better(*plan, budget).has_value(), gain < Integer(1) << 32) << gain;
      EXPECT_EQ(sweep_split(*plan, Arithmetic::exact(), budget), Quantity(power(gain, 100))) << gain;
    }
  }
}

TEST(Limbs, GiveWayToPrimesWhereTheyDoNotFit) {
  Problem problem = free_cells(4, 2, 1);
  problem.repeated_row = 1;
  problem.extra_rows = 100'000'000;

  Budget small({.memory = 100'000'000});
  Budget large({.memory = 100'000'000'000});
  const auto plan = SplitPlan::make(problem, small, {.insists = true});
  EXPECT_FALSE(limbs_if_better(*plan, small));
  EXPECT_TRUE(limbs_if_better(*plan, large));
}

TEST(NarrowLanes, AgreeWithTheGeneralSweepOnBothSidesOfTheirLimit) {
  constexpr std::array<uint64_t, 7> kModuli = {
      2, 6, 998'244'353, kNarrowModuli / 2 + 1, kNarrowModuli - 1, kNarrowModuli, kNarrowModuli + 1};
  for (uint64_t seed = 0; seed < 210; ++seed) {
    SCOPED_TRACE(seed);
    use_instruction_set(kInstructionSets[seed % kInstructionSets.size()]);
    RandomProblem random(seed);
    const uint32_t rows = 1 + random.below(12);
    const uint32_t cols = 2 + random.below(9);
    const Problem problem = random.make(rows, cols, cols > 5 ? 2 : 3, seed % 2 == 0);
    const uint64_t modulus = kModuli[seed % kModuli.size()];

    Budget budget;
    const auto plan = plan_split(problem, Arithmetic::modular(modulus), budget, {.insists = true});
    if (plan->cost().states < 1000) {
      EXPECT_EQ(plan->lanes(), modulus < kNarrowModuli ? kNarrowLanes : kWideLanes);
    }
    ASSERT_EQ(sweep_split(*plan, Arithmetic::modular(modulus), budget)->residue(modulus),
              general_sum(problem).residue(modulus));
  }
}

}  // namespace
}  // namespace statesum::sweep
