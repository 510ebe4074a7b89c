// The kinds of undecided value, through their one interface.
#include <gtest/gtest.h>

#include <map>

#include "program/cards/cards.h"
#include "program/operations/operators.h"
#include "program/undecided/kinds.h"
#include "program/undecided/linear.h"
#include "program/undecided/uniform.h"
#include "program/values/card_handles.h"

namespace statesum {
namespace {

class Kinds : public testing::Test {
 protected:
  // For the draw that is pending.
  Settlement choose(uint64_t option) {
    Settlement settlement;
    const Draw& draw = runtime.pending.draw;
    runtime.kinds[static_cast<size_t>(draw.about)]->choose(store, draw, option, settlement);
    return settlement;
  }

  Value fraction(int above, int below) { return store.rational(Rational(above, below)); }

  Budget budget;
  Store store = Store(budget);
  Guesses guesses;
  Runtime runtime = Runtime(store, guesses, undecided_kinds());
};

TEST_F(Kinds, ACardIsDrawnWhenItIsNeededAndLeavesItsPool) {
  Value card = deal_cards(store, {kZero, kOne, kOne}, 1, 0)[0];
  EXPECT_TRUE(runtime.settle(card, Need::nothing));
  ASSERT_EQ(apply_binary(runtime, Operator::add, kOne, card), kDraws);

  const Settlement second = choose(1);
  EXPECT_EQ(second.chance, fraction(2, 3));
  EXPECT_EQ(second.from, Values{card});
  EXPECT_EQ(second.to, Values{kOne});
  EXPECT_EQ(pool_size(store, pool_of(card)), 2);
}

TEST_F(Kinds, AUniformIsNarrowedOnlyAsFarAsAComparisonNeeds) {
  const Value uniform = make_uniform(store, kZero, Value::small(4));
  ASSERT_EQ(apply_comparison(runtime, Comparison::less, uniform, kOne), kDraws);
  EXPECT_EQ(choose(0).chance, fraction(1, 4));

  EXPECT_EQ(apply_comparison(runtime, Comparison::greater, Value::small(2), uniform), Value::boolean(true));
  EXPECT_EQ(apply_comparison(runtime, Comparison::less, uniform, fraction(1, 2)), kDraws);
}

TEST_F(Kinds, AComparedCounterGetsAThresholdThatSettlesTheComparison) {
  const Value counter = apply_binary(runtime, Operator::add, slot_value(store, 0, 0), Value::small(2));
  const auto is_large = [&] {
    return apply_comparison(runtime, Comparison::greater, counter, Value::small(7));
  };
  std::vector<CounterVariable> counters = {{"total", false}};

  try {
    is_large();
    FAIL() << "nothing is known of the counter yet";
  } catch (const WrongGuess& guess) {
    runtime.kind_of(counter)->withdraw(guess, {store, guesses, counters, runtime.seen, 0});
  }
  EXPECT_EQ(guesses.counter(0).threshold, 5);
  EXPECT_EQ(is_large(), Value::boolean(true));
  EXPECT_THROW(apply_binary(runtime, Operator::multiply, counter, counter), WrongGuess);
}

}  // namespace
}  // namespace statesum
