// The shortcuts for tiny diagrams, against the general operations.
#include "lattice/terms/diagrams.h"

#include <gtest/gtest.h>

#include <random>

namespace statesum::lattice {
namespace {

constexpr size_t kNoLimit = 1'000'000;

Diagram random_condition(Diagrams& diagrams, std::mt19937& random, uint32_t first_cell, int depth) {
  if (depth == 0 || random() % 4 == 0) return diagrams.constant(Value::boolean(random() % 2 == 0));

  const uint32_t cell = first_cell + random() % 2;
  std::vector<Diagram> children(diagrams.choices());
  for (Diagram& child : children) child = random_condition(diagrams, random, cell + 1, depth - 1);
  return diagrams.branch(cell, children);
}

TEST(Diagrams, TinyOperationsGiveWhatCombiningDoesOrNothing) {
  const auto is_true = [](Value value) { return value == Value::boolean(true); };
  const Function all = [&](ValueSpan values) { return Value::boolean(std::ranges::all_of(values, is_true)); };
  const Function none = [&](ValueSpan values) { return Value::boolean(!is_true(values[0])); };

  int answered = 0;
  for (uint32_t seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Budget budget;
    Diagrams diagrams(budget);
    diagrams.set_choices(seed % 50 == 0 ? 9 : 2 + seed % 3);
    const Diagram a = random_condition(diagrams, random, 0, 3);
    const Diagram b = random_condition(diagrams, random, 0, 3);

    if (const std::optional<Diagram> negation = diagrams.tiny_negation(a)) {
      ASSERT_EQ(negation, diagrams.combine(std::array{a}, none, kNoLimit));
    }
    if (const std::optional<Diagram> conjunction = diagrams.tiny_conjunction(a, b)) {
      ASSERT_EQ(conjunction, diagrams.combine(std::array{a, b}, all, kNoLimit));
      ++answered;
    }
  }
  EXPECT_GT(answered, 500);
  EXPECT_LT(answered, 950);
}

}  // namespace
}  // namespace statesum::lattice
