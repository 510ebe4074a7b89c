#include "sweep/circuits/stages.h"

#include <gtest/gtest.h>

#include <random>

namespace statesum::sweep {
namespace {

using Operations = std::vector<Circuit::Operation>;

constexpr uint32_t kInputs = 64;

// A value that is read before it is written is 0, which no sum is otherwise likely to be.
std::vector<uint64_t> evaluate(const Operations& operations) {
  std::vector<uint64_t> values(kInputs + operations.size());
  std::generate_n(values.begin(), kInputs, std::mt19937_64(7));
  for (const Circuit::Operation& each : operations)
    values[each.result] = each.is_sum() ? values[each.a] + values[each.b] : values[each.a] * each.b;
  return values;
}

TEST(Stages, KeepEveryValue) {
  int reordered = 0;
  for (uint32_t seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](size_t limit) { return static_cast<uint32_t>(random() % limit); };

    Operations operations;
    std::vector<uint32_t> cell_ends;
    for (int cell = 0; cell < 8; ++cell) {
      for (uint32_t count = below(20); count > 0; --count) {
        const uint32_t result = kInputs + operations.size();
        operations.push_back({result, below(result), below(5) == 0 ? Circuit::kScaled | 3 : below(result)});
      }
      cell_ends.push_back(operations.size());
    }

    Operations ordered = operations;
    order_in_stages(ordered, cell_ends, kInputs + operations.size(), 1 + below(12));
    ASSERT_EQ(evaluate(ordered), evaluate(operations)) << seed;
    reordered += std::ranges::is_sorted(ordered, {}, &Circuit::Operation::result) ? 0 : 1;
  }
  EXPECT_GT(reordered, 150);
}

// Two chains of sums, given a step of each in turn, come out one chain after the other.
TEST(Stages, BringABlockTogether) {
  Operations operations = {{4, 0, 1}, {5, 2, 3}, {6, 4, 0}, {7, 5, 2}};
  order_in_stages(operations, std::array{2U, 4U}, 8, 10);

  std::vector<uint32_t> results;
  for (const Circuit::Operation& each : operations) results.push_back(each.result);
  EXPECT_EQ(results, (std::vector<uint32_t>{4, 6, 5, 7}));
}

}  // namespace
}  // namespace statesum::sweep
