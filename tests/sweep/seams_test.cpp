#include "sweep/general/seams.h"

#include <gtest/gtest.h>

#include "sweep/general/general.h"
#include "sweep/random_problem.h"
#include "sweep/sweep.h"

namespace statesum::sweep {
namespace {

// Without its zeros, since a series may end in any number of them.
std::map<size_t, Quantity> terms_of(const Sums& sums) {
  std::map<size_t, Quantity> terms;
  for (size_t index = 0; index < sums.values.size(); ++index) {
    if (!sums.values[index].is_zero()) terms[index] = sums.values[index];
  }
  return terms;
}

TEST(Seams, ThePiecesShareOutTheRuns) {
  int problems_cut = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    RandomProblem random(seed);
    random.wrap_rows();
    const Problem problem = random.make(4, 4, 2, true);

    Budget budget;
    const auto series = [&](const Problem& each) {
      return terms_of(
          sweep_generally(each, Schedule(each, budget), Tally::series, Arithmetic::exact(), budget));
    };

    std::map<size_t, Quantity> added;
    int pieces = 0;
    Seams(problem, 1, budget).for_each_piece(1 + random.below(300), [&](const Problem& piece) {
      for (const auto& [tally, weight] : series(piece)) added[tally] += weight;
      ++pieces;
    });

    EXPECT_TRUE(added == series(problem));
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
      const Sums whole = sweep_generally(problem, Schedule(problem, budget), tally, exact, budget);
      const Sums added = solve(problem, tally, exact, budget);
      EXPECT_TRUE(terms_of(added) == terms_of(whole));
      EXPECT_EQ(added.largest, whole.largest);
    }
  }
  EXPECT_EQ(problems_cut, 4);
}

}  // namespace
}  // namespace statesum::sweep
