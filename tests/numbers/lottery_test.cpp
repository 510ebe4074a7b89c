#include "numbers/lottery.h"

#include <gtest/gtest.h>

namespace statesum {
namespace {

Rational real_of(const Roll& roll) {
  Integer bits;
  for (const uint64_t word : roll) bits = (bits << 64) + word;
  return ratio(bits, Integer(1) << 256);
}

TEST(Lottery, PicksTheStretchThatHoldsTheRoll) {
  Dice dice(1, 0);
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<Rational> weights = {1 + dice.below(5)};
    for (uint64_t more = dice.below(6); more > 0; --more)
      weights.push_back(ratio(dice.below(4), 1 + dice.below(9)));

    Rational total = 0;
    for (const Rational& weight : weights) total += weight;
    const Roll roll = dice.roll();
    size_t expected = 0;
    for (Rational left = real_of(roll) * total; left >= weights[expected];) left -= weights[expected++];

    const Lottery lottery(std::vector<Interval>(weights.begin(), weights.end()));
    EXPECT_EQ(lottery.winner(roll), expected);
    EXPECT_EQ(lottery.winner_by_all_bits(roll), expected);
  }
}

TEST(Lottery, AsksForMoreBitsRatherThanGuess) {
  constexpr uint64_t kThird = 0x5555555555555555;
  const Roll just_above_a_third = {kThird, kThird, kThird + 1, 0};
  const Roll just_below_a_third = {kThird, kThird, kThird - 1, 0};
  const auto lottery = [](int bits) {
    return Lottery(std::array{Interval(ratio(1, 3), bits), Interval(ratio(2, 3), bits)});
  };

  EXPECT_THROW(lottery(64).winner(just_above_a_third), PrecisionLost);
  EXPECT_EQ(lottery(300).winner(just_above_a_third), 1);
  EXPECT_EQ(lottery(300).winner(just_below_a_third), 0);
}

}  // namespace
}  // namespace statesum
