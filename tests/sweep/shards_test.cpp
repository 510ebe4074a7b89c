// The sharded sweep against one process, with threads for ranks.
#include <gtest/gtest.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "base/communicator.h"
#include "sweep/pattern_problem.h"
#include "sweep/random_problem.h"
#include "sweep/split/split.h"
#include "sweep/split/split_choices.h"
#include "sweep/sweep.h"

namespace statesum::sweep {
namespace {

class Mail {
 public:
  Communicator communicator(int rank, int size) {
    return {rank, size, [this, rank](int to, std::span<const char> sent, int from, std::span<char> received) {
              std::unique_lock lock(mutex_);
              boxes_[{rank, to}].emplace_back(sent.begin(), sent.end());
              arrival_.notify_all();

              std::deque<std::string>& box = boxes_[{from, rank}];
              arrival_.wait(lock, [&] { return !box.empty(); });
              ASSERT_EQ(box.front().size(), received.size());
              std::ranges::copy(box.front(), received.begin());
              box.pop_front();
            }};
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::map<std::pair<int, int>, std::deque<std::string>> boxes_;
};

TEST(ShardedSweep, AgreesWithTheGeneralSweepOnAnyNumberOfRanksAndEitherCut) {
  for (uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    RandomProblem random(seed);
    const uint32_t rows = 1 + random.below(7);
    const uint32_t cols = 2 + random.below(10);
    const Problem problem = random.make(rows, cols, cols > 6 ? 2 : 3, seed % 2 == 0);

    Budget alone;
    const Sums general = solve(problem, Tally::ignored, Arithmetic::exact(), alone, SweepKind::general);
    const Quantity expected = general.values.empty() ? 0 : general.values[0];

    const SplitPlan::Wishes wishes = {.insists = true, .moves_cut = seed % 3 == 0, .shards = seed % 5 != 0};

    // Weights beyond the range of doubles are left to the general sweep, unless there is a modulus.
    const bool fits_doubles =
        sweep_split(*SplitPlan::make(problem, alone, wishes), Arithmetic::exact(), alone).has_value();

    Mail mail;
    const int size = 2 + static_cast<int>(seed % 4);
    const auto work = [&](int rank) {
      Communicator communicator = mail.communicator(rank, size);
      Budget budget({.threads = 1, .communicator = &communicator});
      const std::unique_ptr<SplitPlan> plan = SplitPlan::make(problem, budget, wishes);
      EXPECT_EQ(sweep_split(*plan, Arithmetic::exact(), budget),
                fits_doubles ? std::optional(expected) : std::nullopt);
      EXPECT_EQ(sweep_split(*plan, Arithmetic::modular(kModulus), budget)->residue(kModulus),
                expected.residue(kModulus));

      const auto refined = plan_split(problem, Arithmetic::modular(kModulus), budget, wishes);
      EXPECT_EQ(sweep_split(*refined, Arithmetic::modular(kModulus), budget)->residue(kModulus),
                expected.residue(kModulus));
    };

    std::vector<std::jthread> ranks;
    ranks.reserve(size);
    for (int rank = 0; rank < size; ++rank) ranks.emplace_back(work, rank);
  }
}

TEST(ShardedSweep, MeetsInTheMiddleWhenFolded) {
  for (int size = 2; size < 6; ++size) {
    SCOPED_TRACE(size);
    const Problem problem = on_pairs(4 + size, 11 + size, 2, [](int a, int b) { return a + b < 2; });
    Budget alone;
    const Sums general = solve(problem, Tally::ignored, Arithmetic::exact(), alone, SweepKind::general);

    Mail mail;
    const auto work = [&](int rank) {
      Communicator communicator = mail.communicator(rank, size);
      Budget budget({.threads = 1, .communicator = &communicator});
      const auto plan = plan_split(problem, Arithmetic::exact(), budget, {.insists = true, .shards = true});
      EXPECT_TRUE(plan->folds() && plan->meets_in_the_middle() && plan->is_sharded());
      EXPECT_EQ(sweep_split(*plan, Arithmetic::exact(), budget), general.values[0]);
    };

    std::vector<std::jthread> ranks;
    ranks.reserve(size);
    for (int rank = 0; rank < size; ++rank) ranks.emplace_back(work, rank);
  }
}

}  // namespace
}  // namespace statesum::sweep
