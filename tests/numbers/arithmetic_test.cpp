// One suite of laws for every arithmetic: sums and products must agree with plain fractions.
#include "numbers/arithmetic.h"

#include <gtest/gtest.h>

#include <random>

#include "numbers/counted_doubles.h"
#include "numbers/decimal.h"

namespace statesum {
namespace {

bool agrees(const Quantity& result, const Rational& truth, const Arithmetic& arithmetic) {
  if (arithmetic.kind == Arithmetic::Kind::exact) return result.exact() == truth;
  if (arithmetic.kind == Arithmetic::Kind::modular) {
    return result.residue(arithmetic.modulus) == Quantity(truth).residue(arithmetic.modulus);
  }
  const Interval bounds = result.bounds();
  return to_rational(bounds.low_dyadic()) <= truth && truth <= to_rational(bounds.high_dyadic()) &&
         bounds.relative_width() < 1e-15;
}

template <ArithmeticContext Context>
void check_random_expression(const Context& context, const Arithmetic& arithmetic, std::mt19937& random) {
  Rational truth = 0;
  typename Context::Number number{};
  for (int step = 0; step < 40; ++step) {
    const Rational operand = power(ratio(random() % 50, 1 + random() % 12), 1 + random() % 30);
    if (random() % 2 == 0) {
      truth += operand;
      context.add(number, context.from(operand));
    } else {
      truth *= operand;
      number = context.multiply(number, context.from(operand));
    }
    ASSERT_TRUE(agrees(context.to_quantity(number), truth, arithmetic)) << truth;
  }
}

TEST(Arithmetic, AgreesWithFractions) {
  std::mt19937 random(1);
  for (const Arithmetic& arithmetic :
       {Arithmetic::exact(), Arithmetic::modular(13 * 17), Arithmetic::modular((uint64_t{1} << 63) - 25),
        Arithmetic::bounded(), Arithmetic::bounded(200)}) {
    for (int trial = 0; trial < 100; ++trial) {
      with_context(arithmetic,
                   [&](const auto& context) { check_random_expression(context, arithmetic, random); });
    }
  }
}

TEST(CountedDoubles, EncloseTheFractionOrGiveUp) {
  const CountedDoubles context(1e-13);
  std::mt19937 random(2);
  int given_up = 0;
  for (int trial = 0; trial < 300; ++trial) {
    Rational truth = 0;
    CountedDoubles::Number number;
    try {
      for (int step = 0; step < 10 * trial; ++step) {
        const Rational operand = power(ratio(1 + random() % 50, 1 + random() % 50), 1 + trial % 40);
        const bool adds = random() % 2 == 0;
        if (adds) CountedDoubles::add(number, context.from(operand));
        if (!adds) number = context.multiply(number, context.from(operand));
        truth = adds ? Rational(truth + operand) : Rational(truth * operand);
      }
    } catch (const PrecisionLost&) {
      ++given_up;
    }
    const Interval bounds = CountedDoubles::to_quantity(number).bounds();
    ASSERT_LE(to_rational(bounds.low_dyadic()), truth);
    ASSERT_GE(to_rational(bounds.high_dyadic()), truth);
    ASSERT_LE(bounds.relative_width(), 2e-13);
  }
  EXPECT_GT(given_up, 100);
  EXPECT_LT(given_up, 290);
}

// Each end of the bounds must have its reciprocal enclosed, also where the mantissa is at an end of its
// range.
TEST(WideFloat, AReciprocalEnclosesThoseOfBothBounds) {
  constexpr uint64_t kLeast = uint64_t{1} << 63;
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const uint64_t mantissa =
        std::array{kLeast + random() % 3, ~(random() % 3), kLeast | random()}[trial % 3];
    const uint64_t roundings = trial % 2 == 0 ? random() % 3 : random() % 4097;
    const WideFloatArithmetic::Number inverse =
        WideFloatArithmetic::reciprocal({mantissa, 0, roundings}).value_or(WideFloatArithmetic::Number());

    // With u = 2^-63: (1 + u)^k >= 1 + k u, and (1 + u)^-k >= 1 - k u.
    const Rational low = Rational(inverse.mantissa) / power(Rational(2), -inverse.exponent);
    ASSERT_GE(inverse.mantissa, kLeast);
    ASSERT_LE(inverse.roundings, roundings + 4);
    ASSERT_GE(low * mantissa * (1 + ratio(inverse.roundings, kLeast)), 1);
    ASSERT_LE(low * mantissa, 1 - ratio(roundings, kLeast));
  }
}

TEST(Modular, RefusesADenominatorWithNoInverse) {
  EXPECT_THROW(ModularArithmetic(6).reduce(ratio(1, 4)), NoInverse);
  EXPECT_EQ(ModularArithmetic(6).reduce(ratio(-1, 5)), 1U);
}

TEST(Modular, RebuildsAFractionFromPrimes) {
  const Rational truth = power(ratio(-7, 12), 15);
  std::vector<Residue> residues;
  Integer product = 1;
  for (uint64_t prime = uint64_t{1} << 62; residues.size() < 2; product *= prime) {
    prime = prime_below(prime);
    residues.push_back({ModularArithmetic(prime).reduce(truth), prime});
  }
  EXPECT_EQ(reconstruct_rational(combine_residues(residues), product), truth);
}

TEST(Decimal, RoundsAsAsked) {
  EXPECT_EQ(to_decimal(ratio(63, 512), 17), "0.123046875");
  EXPECT_EQ(to_decimal(ratio(2, 3), 3, Rounding::down), "0.666");
  EXPECT_EQ(to_decimal(ratio(-2, 3), 3, Rounding::down), "-0.667");
  EXPECT_EQ(to_decimal(ratio(9999, 10), 3, Rounding::up), "1000");
  EXPECT_EQ(to_decimal(ratio(1, 400000), 3), "2.5e-06");
}

TEST(Decimal, WritesExponentsOfAnySize) {
  const Interval tiny = power(Interval(ratio(1, 10)), power(Integer(10), 20)) * Interval(ratio(5, 4));
  EXPECT_EQ(to_decimal(tiny, 5, Rounding::nearest), "1.25e-100000000000000000000");
  EXPECT_EQ(to_decimal(tiny, 5, Rounding::down), "1.2499e-100000000000000000000");
  EXPECT_EQ(to_decimal(tiny, 5, Rounding::up), "1.2501e-100000000000000000000");
}

}  // namespace
}  // namespace statesum
