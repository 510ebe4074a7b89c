#include "sweep/seams.h"

#include <gtest/gtest.h>

#include "sweep/general.h"
#include "sweep/random_problem.h"
#include "sweep/sweep.h"

namespace statesum::sweep {
namespace {

TEST(Seams, ThePiecesShareOutTheRuns) {
  int problems_cut = 0;
  for (uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    RandomProblem random(seed);
    random.wrap_rows();
    const Problem problem = random.make(4, 3, 2, true);

    Budget budget;
    std::map<uint64_t, Integer> weights;
    int pieces = 0;
    Seams(problem, 1, budget).for_each_piece(1 + random.below(300), [&](const Piece& piece) {
      for (const auto& [tally, weight] : brute_force(piece.problem)) weights[tally] += weight;
      ++pieces;
    });

    EXPECT_EQ(weights, brute_force(problem));
    problems_cut += pieces > 1 ? 1 : 0;
  }
  EXPECT_GE(problems_cut, 10);
}

TEST(Seams, SumsByPiecesAgreeWithOneSweepOnEveryTally) {
  int problems_cut = 0;
  for (uint64_t seed = 0; seed < 200 && problems_cut < 4; ++seed) {
    SCOPED_TRACE(seed);
    RandomProblem random(seed);
    random.wrap_rows();
    const Problem problem = random.make(5, 6, 2, true);

    Budget budget;
    const Arithmetic exact = Arithmetic::exact();
    if (!forecast(problem, Tally::series, exact, budget).is_in_pieces) continue;
    ++problems_cut;

    for (const Tally tally : {Tally::ignored, Tally::moments, Tally::series, Tally::largest}) {
      const Sums whole = sweep_generally(problem, tally, exact, budget);
      const Sums added = solve(problem, tally, exact, budget);
      EXPECT_EQ(added.values, whole.values);
      EXPECT_EQ(added.largest, whole.largest);
    }
  }
  EXPECT_EQ(problems_cut, 4);
}

}  // namespace
}  // namespace statesum::sweep
