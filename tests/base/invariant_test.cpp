#include "base/invariant.h"

#include <gtest/gtest.h>

namespace statesum {
namespace {

TEST(Invariant, IsEvaluatedOnlyWhereItIsChecked) {
  int evaluations = 0;
  const auto holds = [&] { return ++evaluations > 0; };
  STATESUM_INVARIANT(holds());
  EXPECT_EQ(evaluations, kChecksInvariants ? 1 : 0);
}

TEST(InvariantDeathTest, ABrokenOneIsNamed) {
  if (!kChecksInvariants) GTEST_SKIP();
  EXPECT_DEATH(STATESUM_INVARIANT(1 + 1 == 3), "broken invariant: 1 . 1 == 3");
}

}  // namespace
}  // namespace statesum
