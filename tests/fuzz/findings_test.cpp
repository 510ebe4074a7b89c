// Inputs that have broken a target's own checks.
#include <gtest/gtest.h>

#include "fuzz/targets.h"

namespace statesum::fuzz {
namespace {

TEST(Findings, ABlockEndsNoSoonerThanTheErrorThatItBeginsWith) {
  EXPECT_NO_THROW(fuzz_parser("def f():\n    return x == \"open\n"));
  EXPECT_NO_THROW(fuzz_parser("if x:\n    y = $\nelse:\n    z = 'open\n"));
}

}  // namespace
}  // namespace statesum::fuzz
