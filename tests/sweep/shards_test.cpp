// The sharded sweep against one process, with threads for ranks.
#include <gtest/gtest.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "base/crew.h"
#include "sweep/random_problem.h"
#include "sweep/split.h"
#include "sweep/sweep.h"

namespace statesum::sweep {
namespace {

class Mail {
 public:
  Crew crew(int rank, int size) {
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
    const Sums expected = solve(problem, Tally::ignored, Arithmetic::exact(), alone, Method::general);

    Mail mail;
    const int size = 2 + static_cast<int>(seed % 4);
    std::vector<std::optional<Quantity>> sums(size);
    const auto work = [&](int rank) {
      Crew crew = mail.crew(rank, size);
      Budget budget({.threads = 1, .crew = &crew});
      const SplitPlan::Wishes wishes = {.insists = true, .moves_cut = seed % 3 == 0, .shards = seed % 5 != 0};
      sums[rank] = sweep_split(*SplitPlan::make(problem, budget, wishes), Arithmetic::exact(), budget);
    };

    std::vector<std::jthread> ranks;
    ranks.reserve(size);
    for (int rank = 0; rank < size; ++rank) ranks.emplace_back(work, rank);
    ranks.clear();
    for (const std::optional<Quantity>& sum : sums)
      EXPECT_EQ(sum, expected.values.empty() ? 0 : expected.values[0]);
  }
}

}  // namespace
}  // namespace statesum::sweep
