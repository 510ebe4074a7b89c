#include "sequence/sequence.h"

#include <gtest/gtest.h>

#include <random>

#include "sequence/far_terms.h"
#include "sequence/growth.h"

namespace statesum::sequence {
namespace {

Matrix random_matrix(std::mt19937_64& random, uint32_t sources, uint32_t targets, uint32_t labels) {
  Matrix matrix{sources, targets};
  for (uint32_t source = 0; source < sources; ++source) {
    for (uint64_t count = random() % 3; count > 0; --count) {
      matrix.entries.push_back(
          {source, static_cast<uint32_t>(random() % targets), static_cast<LabelId>(random() % labels)});
    }
  }
  return matrix;
}

// Sparse, so that many are periodic, reducible or nilpotent. The start reaches every state.
System random_system(uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto states = static_cast<uint32_t>(1 + random() % 14);
  System system{.weights = {1, 2, 5}, .ratio = seed % 2 == 0 ? Rational(1) : Rational(1, 3)};

  Matrix& start = system.start.emplace_back(Matrix{1, states});
  for (uint32_t state = 0; state < states; ++state) start.entries.push_back({0, state, state % 3});
  system.step.push_back(random_matrix(random, states, states + 2, 3));
  system.step.push_back(random_matrix(random, states + 2, states, 1));
  system.finish.push_back(random_matrix(random, states, 4, 3));
  system.finish.push_back(random_matrix(random, 4, 2, 1));
  return system;
}

bool holds(const Interval& bounds, const Quantity& exact) {
  const Interval point = exact.bounds(4000);
  return (point - bounds.low()).sign() != -1 && (bounds.high() - point).sign() != -1;
}

TEST(Sequence, FarTermsAgreeWithSquaringAndWithStepping) {
  Budget budget;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const System plain = random_system(seed);
    Sequence sequence(random_system(seed), budget);

    EXPECT_EQ(sequence.term(37, Arithmetic::exact()),
              term_by_squaring(plain, 37, Arithmetic::exact(), budget));
    const std::vector<Quantity> exact = term_by_squaring(plain, 1001, Arithmetic::exact(), budget);
    EXPECT_EQ(sequence.term(1001, Arithmetic::exact()), exact);

    const std::vector<Quantity> bounds = term_by_squaring(plain, 1001, Arithmetic::bounded(), budget);
    for (size_t output = 0; output < exact.size(); ++output)
      EXPECT_TRUE(holds(bounds[output].bounds(), exact[output]));

    const Integer far = power(Integer(10), 30) + seed;
    for (const uint64_t modulus :
         {uint64_t{2}, uint64_t{1000}, uint64_t{1'000'000'007}, uint64_t{INT64_MAX}}) {
      const std::vector<Quantity> quick = sequence.term(far, Arithmetic::modular(modulus));
      const std::vector<Quantity> slow = term_by_squaring(plain, far, Arithmetic::modular(modulus), budget);
      for (size_t output = 0; output < slow.size(); ++output)
        EXPECT_EQ(quick[output].residue(modulus), slow[output].residue(modulus));
    }
  }
}

TEST(Sequence, BoundedFarTermsByRecurrenceHoldTheExactOnes) {
  Budget budget;
  int answered = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    const System system = random_system(seed);
    const std::vector<Quantity> exact = term_by_squaring(system, 700, Arithmetic::exact(), budget);
    const Proof proof = prove_order(system, Arithmetic::exact(), budget);
    const std::vector<Quantity> bounds =
        term_by_recurrence(system, proof, 700, Arithmetic::bounded(), budget);
    for (size_t output = 0; output < exact.size(); ++output) {
      EXPECT_TRUE(holds(bounds[output].bounds(), exact[output]));
      answered += exact[output].is_zero() ? 0 : 1;
    }
  }
  EXPECT_GT(answered, 30);
}

TEST(Growth, IsWhatTheFarTermsGrowBy) {
  Budget budget;
  constexpr int kIndex = 1'000'000;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const Sequence sequence(random_system(seed), budget);
    const Interval growth = growth_of(sequence.system(), 1e-9, budget);

    // No period is longer than the number of states.
    Quantity sum;
    for (int offset = 0; offset < 14; ++offset) {
      for (const Quantity& output :
           term_by_squaring(sequence.system(), kIndex + offset, Arithmetic::bounded(), budget))
        sum += output;
    }

    ASSERT_EQ(growth.is_zero(), sum.is_zero());
    if (growth.is_zero()) continue;
    EXPECT_LE(growth.relative_width(), 1e-9);
    EXPECT_NEAR(log(growth).low_double(), log(sum.bounds()).low_double() / kIndex, 2e-4);
  }
}

}  // namespace
}  // namespace statesum::sequence
