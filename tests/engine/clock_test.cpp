#include "engine/clock/clock.h"

#include <random>

#include "chain/chains.h"
#include "engine/clock/whole_layers.h"

namespace statesum {
namespace {

constexpr uint64_t kPrime = 2305843009213693951;
constexpr uint64_t kLargestPrime = 9223372036854775783;  // three of its residues can overflow a word

// The heads come first. Any other node has edges only to later ones and to heads, and the last two are exits.
struct Clock {
  Chain chain;
  std::vector<bool> is_head;
  std::vector<TimedInflow> inflows;
  std::vector<NodeId> outputs;

  ClockProblem problem() const { return {chain.graph, is_head, chain.weights, inflows, outputs}; }
};

Rational random_weight(std::mt19937& random, int kind) {
  switch (kind) {
    case 0:
      return 1 + random() % 3;
    case 1:
      return ratio(1 + random() % 7, 6);
    case 2:
      return ratio(1 + random() % 100, 1 + random() % 12);
    default:
      return ratio(1 + random() % 100000, 1 << 14);
  }
}

Clock random_clock(std::mt19937& random, NodeId heads, NodeId others, uint64_t most_passes) {
  const NodeId size = heads + others + 2;
  const int kind = static_cast<int>(random() % 4);
  const bool is_one_way = random() % 4 == 0;

  Clock clock;
  for (NodeId node = 0; node < size; ++node) {
    for (int edge = node + 2 < size ? 1 + random() % 4 : 0; edge > 0; --edge) {
      const NodeId target = random() % 2 == 0 ? random() % heads : random() % size;
      if (target > node || (target < heads && !is_one_way))
        clock.chain.add_edge(target, random_weight(random, kind));
    }
    clock.chain.graph.finish_node();
    clock.is_head.push_back(node < heads);
    if (node + 2 >= size || (node < heads && random() % 2 == 0)) clock.outputs.push_back(node);
  }

  for (int inflow = 0; inflow < 3; ++inflow) {
    const Rational weight = ratio(Integer(1 + random() % 9) << random() % 130, 1 + random() % 9);
    clock.inflows.push_back({static_cast<NodeId>(random() % heads), 1 + random() % most_passes, weight});
  }
  return clock;
}

// Pushes fractions in lowest terms along every edge in every pass.
std::vector<Rational> step_plainly(const Clock& clock) {
  const Graph& graph = clock.chain.graph;
  std::vector<Rational> now(graph.size());
  for (uint64_t left = std::ranges::max(clock.inflows, {}, &TimedInflow::passes).passes; left > 0; --left) {
    for (const TimedInflow& inflow : clock.inflows) {
      if (inflow.passes == left) now[inflow.node] += inflow.weight.exact();
    }

    std::vector<Rational> next(graph.size());
    for (NodeId node = 0; node < graph.size(); ++node) {
      if (node + 2 >= graph.size()) next[node] = now[node];
      for (const Edge& edge : graph.edges_from(node))
        (clock.is_head[edge.target] ? next : now)[edge.target] +=
            now[node] * clock.chain.weights[edge.label].exact();
    }
    now = std::move(next);
  }
  return now;
}

bool takes_whole_numbers(const Clock& clock) {
  const PassPlan plan(clock.problem());
  const std::optional<ClearedPass> cleared = clear_denominators(plan, clock.chain.weights);
  return cleared && WholeLayers::suit(plan, *cleared);
}

TEST(Clock, EveryArithmeticAgreesWithPlainFractions) {
  std::mt19937 random(1);
  int in_whole_numbers = 0;
  for (int round = 0; round < 400; ++round) {
    SCOPED_TRACE(round);
    const Clock clock = random_clock(random, 1 + random() % 8, random() % 6, round % 2 == 0 ? 12 : 150);
    const std::vector<Rational> truth = step_plainly(clock);
    in_whole_numbers += takes_whole_numbers(clock) ? 1 : 0;

    for (const Arithmetic& arithmetic :
         {Arithmetic::exact(), Arithmetic::modular(kPrime), Arithmetic::modular(kLargestPrime),
          Arithmetic::modular(13 * 17), Arithmetic::bounded()}) {
      Budget budget;
      const std::vector<Quantity> found = run_clock(clock.problem(), arithmetic, budget);
      for (size_t i = 0; i < found.size(); ++i)
        ASSERT_TRUE(agrees(found[i], truth[clock.outputs[i]], arithmetic, 1e-10));
    }
  }
  EXPECT_GT(in_whole_numbers, 200);
  EXPECT_LT(in_whole_numbers, 390);
}

// Every head's weight goes to the first or the second among the outputs.
std::vector<size_t> two_pools(const Clock& clock) {
  std::vector<size_t> pools(clock.outputs.size());
  for (size_t i = 0; i < pools.size(); ++i) pools[i] = clock.is_head[clock.outputs[i]] ? i % 2 : i;
  return pools;
}

TEST(Clock, PooledHeadsGiveTheirSum) {
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    SCOPED_TRACE(round);
    const Clock clock = random_clock(random, 4 + random() % 10, random() % 6, round % 2 == 0 ? 12 : 150);
    const std::vector<size_t> pools = two_pools(clock);
    ClockProblem problem = clock.problem();
    problem.pools = pools;

    const std::vector<Rational> by_node = step_plainly(clock);
    std::vector<Rational> truth(pools.size());
    for (size_t i = 0; i < pools.size(); ++i) truth[pools[i]] += by_node[clock.outputs[i]];

    for (const Arithmetic& arithmetic :
         {Arithmetic::exact(), Arithmetic::modular(kPrime), Arithmetic::bounded()}) {
      Budget budget;
      const std::vector<Quantity> found = run_clock(problem, arithmetic, budget);
      for (size_t i = 0; i < found.size(); ++i) ASSERT_TRUE(agrees(found[i], truth[i], arithmetic, 1e-10));
    }
  }
}

// Each head of a ring has edges of one weight to its next eight.
Clock ring(NodeId size, uint64_t passes, const Rational& weight) {
  Clock clock;
  clock.chain.weights = {weight};
  for (NodeId node = 0; node < size; ++node) {
    for (NodeId step = 1; step <= 8; ++step)
      clock.chain.graph.add_edge((node + step * step * step) % size, 0);
    clock.chain.graph.finish_node();
    clock.is_head.push_back(true);
    if (node % 100 == 0) clock.inflows.push_back({node, passes, 1 + node});
    if (node % 997 == 0) clock.outputs.push_back(node);
  }
  return clock;
}

TEST(Clock, TwoThreadsGiveWhatOneDoes) {
  const Clock clock = ring(30'000, 45, ratio(3, 1000));
  for (const Arithmetic& arithmetic :
       {Arithmetic::exact(), Arithmetic::modular(kPrime), Arithmetic::bounded()}) {
    Budget alone({.threads = 1});
    Budget together({.threads = 2});
    const std::vector<Quantity> expected = run_clock(clock.problem(), arithmetic, alone);
    ASSERT_FALSE(expected[1].is_zero());
    EXPECT_TRUE(run_clock(clock.problem(), arithmetic, together) == expected);
  }
}

}  // namespace
}  // namespace statesum
