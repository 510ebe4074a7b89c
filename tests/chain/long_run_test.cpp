#include "chain/paths/long_run.h"

#include <numeric>

#include "base/failure.h"
#include "chain/chains.h"

namespace statesum {
namespace {

using Rows = std::vector<std::vector<std::pair<NodeId, Quantity>>>;

LongRun long_run_of(const Rows& rows, const std::vector<NodeId>& heads, const std::vector<NodeId>& sinks = {},
                    const Arithmetic& arithmetic = {}) {
  Chain chain;
  for (const auto& row : rows) {
    for (const auto& [target, weight] : row) chain.add_edge(target, weight);
    chain.graph.finish_node();
  }
  Budget budget;
  const std::vector<Inflow> inflows = {{0, 1}};
  return long_run({{chain.graph, chain.weights, inflows, sinks}, heads}, arithmetic, budget);
}

// Every period of a chain of six heads divides 60.
TEST(LongRun, RandomChainsAgreeWithManyPasses) {
  constexpr NodeId kHeads = 6;
  constexpr int kPeriod = 60;
  std::mt19937 random(1);
  int oscillating = 0;
  for (int round = 0; round < 200; ++round) {
    SCOPED_TRACE(round);
    Rows rows(kHeads + 1);
    std::vector<std::vector<double>> step(kHeads + 1, std::vector<double>(kHeads + 1));
    step[kHeads][kHeads] = 1;
    for (NodeId head = 0; head < kHeads; ++head) {
      for (const Rational& chance : random_chances(random, 1 + random() % 2, false)) {
        const NodeId target = random() % 15 == 0 ? kHeads : random() % kHeads;
        step[head][target] += chance.get_d();
        rows[head].emplace_back(rows.size(), chance);  // by way of an inner node
        rows.push_back({{target, 1}});
      }
    }

    const auto square = [&] {
      std::vector<std::vector<double>> next(kHeads + 1, std::vector<double>(kHeads + 1));
      for (NodeId i = 0; i <= kHeads; ++i) {
        for (NodeId k = 0; k <= kHeads; ++k) {
          for (NodeId j = 0; j <= kHeads; ++j) next[i][j] += step[i][k] * step[k][j];
        }
      }
      step = next;
    };
    const std::vector<std::vector<double>> one_step = step;
    constexpr int kSquarings = 22;
    for (int i = 0; i < kSquarings; ++i) square();

    const std::vector<NodeId> heads = {0, 1, 2, 3, 4, 5};
    const LongRun exact = long_run_of(rows, heads, {kHeads});
    const LongRun bounded = long_run_of(rows, heads, {kHeads}, Arithmetic::bounded());
    oscillating += exact.oscillates ? 1 : 0;

    std::vector<double> weight = step[0];
    ASSERT_NEAR(exact.at_sinks[0].exact().get_d(), weight[kHeads], 1e-7);
    std::vector<double> average(kHeads);
    for (int pass = 1 << kSquarings; pass < (1 << kSquarings) + kPeriod; ++pass) {
      const std::vector<Quantity>& limit =
          exact.oscillates ? exact.phases[pass % exact.phases.size()] : exact.at_heads;
      std::vector<double> next(kHeads + 1);
      for (const NodeId head : heads) {
        ASSERT_NEAR(limit[head].exact().get_d(), weight[head], 1e-7);
        average[head] += weight[head] / kPeriod;
        for (const NodeId target : heads) next[target] += weight[head] * one_step[head][target];
      }
      weight = next;
    }
    for (const NodeId head : heads) {
      ASSERT_NEAR(exact.at_heads[head].exact().get_d(), average[head], 1e-7);
      ASSERT_TRUE(agrees(bounded.at_heads[head], exact.at_heads[head], {}));
    }
  }
  EXPECT_GT(oscillating, 10);
}

TEST(LongRun, APeriodicClassThatIsEnteredEvenlyHasALimit) {
  const Quantity half = ratio(1, 2);
  const LongRun result = long_run_of({{{1, half}, {2, half}}, {{2, 1}}, {{1, 1}}}, {0, 1, 2});
  EXPECT_FALSE(result.oscillates);
  EXPECT_EQ(result.at_heads, (std::vector<Quantity>{0, half, half}));
}

TEST(LongRun, ACounterThatIsFedForEverGrowsWithoutBound) {
  const LongRun result = long_run_of({{{0, 1}, {1, 3}}, {{1, ratio(1, 2)}, {2, 1}}, {{2, 1}}}, {0, 1, 2});
  EXPECT_EQ(result.at_heads, (std::vector<Quantity>{1, 6, Quantity::infinity()}));
}

TEST(LongRun, GrowingWeightsAreRefused) {
  EXPECT_THROW(long_run_of({{{0, 2}}}, {0}), Failure);
}

}  // namespace
}  // namespace statesum
