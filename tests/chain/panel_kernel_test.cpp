#include "chain/linear/panel_kernel.h"

#include <gtest/gtest.h>

#include <random>

#include "engine/instruction_sets.h"

namespace statesum {
namespace {

std::vector<double> random_doubles(std::mt19937& random, size_t count) {
  std::vector<double> numbers(count);
  for (double& number : numbers) number = std::uniform_real_distribution<>()(random);
  return numbers;
}

TEST(PanelKernel, GivesTheSameBitsAsAPlainLoopOnEveryInstructionSet) {
  std::mt19937 random(1);
  for (const int64_t set : kInstructionSets) {
    use_instruction_set(set);
    for (size_t count = 0; count < 90; ++count) {
      const size_t stride = count + 1 + random() % 5;
      const std::vector<double> shares = random_doubles(random, random() % 25);
      const std::vector<double> rows = random_doubles(random, shares.size() * stride + stride);
      std::vector<double> found = random_doubles(random, stride);

      std::vector<double> expected = found;
      for (size_t row = 0; row < shares.size(); ++row) {
        for (size_t i = 0; i < count; ++i) expected[i] += shares[row] * rows[row * stride + i];
      }
      chain::add_multiples(found.data(), count, shares, rows.data(), stride);
      ASSERT_EQ(found, expected) << count;
    }
  }
}

}  // namespace
}  // namespace statesum
