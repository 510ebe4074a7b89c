#include <numeric>

#include "chain/chains.h"
#include "chain/linear/elimination.h"
#include "chain/paths/acyclic.h"

namespace statesum {
namespace {

constexpr uint64_t kPrime = 2305843009213693951;

std::vector<Quantity> sums(const Chain& chain, NodeId start, const std::vector<NodeId>& sinks,
                           const Arithmetic& arithmetic) {
  Budget budget;
  const std::vector<Inflow> inflows = {{start, 1}};
  return sum_paths({chain.graph, chain.weights, inflows, sinks}, arithmetic, budget);
}

// Some rows are scaled, so that some sums diverge and others converge although a row is above 1.
Chain random_chain(std::mt19937& random, NodeId size, NodeId sinks) {
  const bool wild = random() % 2 == 0;
  const bool weighed = random() % 3 == 0;
  Chain chain;
  for (NodeId node = 0; node < size + sinks; ++node) {
    const Rational scale = weighed ? ratio(1 + random() % 4, 2) : 1;
    for (const Rational& chance : random_chances(random, node < size ? 1 + random() % 4 : 0, wild)) {
      chain.add_edge(random() % 6 == 0 ? size + random() % sinks : random() % size, Rational(chance * scale));
    }
    chain.graph.finish_node();
  }
  return chain;
}

TEST(Paths, RandomChainsAgreeWithTheDenseSolver) {
  std::mt19937 random(1);
  int divergent = 0;
  for (int round = 0; round < 400; ++round) {
    SCOPED_TRACE(round);
    const NodeId size = 1 + random() % 18;
    std::vector<NodeId> sinks(round % 4 == 0 ? 9 : 2);  // forwards and backwards
    std::iota(sinks.begin(), sinks.end(), size);
    const Chain chain = random_chain(random, size, sinks.size());
    const Quantity first = dense_sum(chain, 0, sinks[0]);
    const Quantity last = dense_sum(chain, 0, sinks.back());
    divergent += first.is_infinite() ? 1 : 0;

    for (const Arithmetic& arithmetic : {Arithmetic::exact(), Arithmetic::modular(kPrime),
                                         Arithmetic::bounded(), Arithmetic::bounded(300)}) {
      const std::vector<Quantity> results = sums(chain, 0, sinks, arithmetic);
      const double width = arithmetic.bits > 64 ? 1e-80 : 1e-14;
      ASSERT_TRUE(agrees(results[0], first, arithmetic, width));
      ASSERT_TRUE(agrees(results.back(), last, arithmetic, width));
    }
  }
  EXPECT_GT(divergent, 10);
}

// The nodes are in a random order, and some are never reached.
Chain random_acyclic_chain(std::mt19937& random, NodeId size) {
  std::vector<NodeId> ranks(size);
  std::iota(ranks.begin(), ranks.end(), 0);
  std::ranges::shuffle(ranks, random);

  Chain chain;
  for (NodeId node = 0; node < size; ++node) {
    for (const Rational& chance : random_chances(random, 1 + random() % 6, true)) {
      const NodeId target = random() % size;
      if (ranks[target] > ranks[node]) chain.add_edge(target, chance);
    }
    chain.graph.finish_node();
  }
  return chain;
}

TEST(Paths, ThePassOverAnAcyclicGraphAgreesWithExactSums) {
  std::mt19937 random(5);
  for (int round = 0; round < 200; ++round) {
    SCOPED_TRACE(round);
    std::vector<NodeId> nodes(2 + random() % 80);
    std::iota(nodes.begin(), nodes.end(), 0);
    const Chain chain = random_acyclic_chain(random, nodes.size());
    const std::vector<Inflow> inflows = {{0, 1}, {1, ratio(2, 3)}};
    const PathProblem problem = {chain.graph, chain.weights, inflows, nodes};

    Budget budget;
    const std::vector<Quantity> truth = sum_paths(problem, Arithmetic::exact(), budget);
    for (const Arithmetic& arithmetic : {Arithmetic::modular(kPrime), Arithmetic::bounded()}) {
      const std::vector<Quantity> found =
          chain::sum_if_acyclic(problem, arithmetic, budget).value_or(std::vector<Quantity>());
      ASSERT_EQ(found.size(), nodes.size());
      for (const NodeId node : nodes) {
        ASSERT_TRUE(agrees(found[node], truth[node], arithmetic, 1e-14));
        ASSERT_EQ(found[node].is_zero(), truth[node].is_zero());
      }

      // A single sink is solved backwards.
      for (int trial = 0; trial < 4; ++trial) {
        const std::vector<NodeId> sink = {nodes[random() % nodes.size()]};
        const std::vector<Quantity> alone =
            chain::sum_if_acyclic({chain.graph, chain.weights, inflows, sink}, arithmetic, budget)
                .value_or(std::vector<Quantity>());
        ASSERT_EQ(alone.size(), 1);
        ASSERT_TRUE(agrees(alone[0], truth[sink[0]], arithmetic, 1e-14));
        ASSERT_EQ(alone[0].is_zero(), truth[sink[0]].is_zero());
      }
    }
  }
}

// Every edge leads to the next layer. A large graph is summed in doubles where their range and precision do.
Chain layered_chain(std::mt19937& random, NodeId layers, NodeId width, const Rational& scale) {
  Chain chain;
  for (NodeId node = 0; node < layers * width; ++node) {
    const NodeId next_layer = (node / width + 1) * width;
    for (int edge = 0; edge < 3; ++edge)
      chain.add_edge(next_layer + random() % width, Rational(scale * ratio(1 + random() % 4, 7)));
    chain.graph.finish_node();
  }
  for (NodeId sink = 0; sink < width; ++sink) chain.graph.finish_node();
  return chain;
}

TEST(Paths, ALargeAcyclicGraphAgreesWithExactSumsAtAnyScale) {
  constexpr NodeId kLayers = 64;
  constexpr NodeId kWidth = 1024;
  const Rational huge = power(Integer(10), 6);

  std::mt19937 random(7);
  for (const Rational& scale : {Rational(1), huge, Rational(1 / huge)}) {
    const Chain chain = layered_chain(random, kLayers, kWidth, scale);
    std::vector<NodeId> sinks(20);
    std::iota(sinks.begin(), sinks.end(), kLayers * kWidth);
    const std::vector<Quantity> truth = sums(chain, 0, sinks, Arithmetic::exact());

    for (const double tolerance : {1e-9, 1e-15}) {
      Arithmetic arithmetic = Arithmetic::bounded();
      arithmetic.tolerance = tolerance;

      const std::vector<Quantity> pushed = sums(chain, 0, sinks, arithmetic);
      for (size_t i = 0; i < sinks.size(); ++i) {
        ASSERT_TRUE(agrees(pushed[i], truth[i], arithmetic, tolerance));
        ASSERT_EQ(pushed[i].is_zero(), truth[i].is_zero());
      }
      for (size_t i = 0; i < 3; ++i)
        ASSERT_TRUE(agrees(sums(chain, 0, {sinks[i]}, arithmetic)[0], truth[i], arithmetic, tolerance));
    }
  }
}

TEST(Paths, ASmallModulusIsRightOrRefused) {
  std::mt19937 random(2);
  int answered = 0;
  for (int round = 0; round < 500; ++round) {
    const Chain chain = random_chain(random, 4, 1);
    const Arithmetic arithmetic = Arithmetic::modular(2 + random() % 150);
    std::optional<Quantity> result;
    try {
      result = sums(chain, 0, {4}, arithmetic)[0];
    } catch (const NoInverse&) {
      continue;
    }
    ++answered;
    ASSERT_TRUE(agrees(*result, dense_sum(chain, 0, 4), arithmetic)) << round;
  }
  EXPECT_GT(answered, 100);
}

TEST(Paths, WeightsMayBeBounds) {
  std::mt19937 random(3);
  for (int round = 0; round < 150; ++round) {
    Chain chain = random_chain(random, 8, 2);
    const Quantity truth = dense_sum(chain, 0, 8);
    if (truth.is_infinite()) continue;
    for (Quantity& weight : chain.weights) weight = weight.bounds(1024);
    ASSERT_TRUE(agrees(sums(chain, 0, {8}, Arithmetic::bounded(1024))[0], truth, {})) << round;
  }
}

TEST(Paths, ASumOnTheBrinkIsSettledExactly) {
  const Rational hair = ratio(1, power(Integer(10), 200));
  for (const int side : {-1, 0, 1}) {
    Chain chain;
    chain.add_edge(1, 3);
    chain.graph.finish_node();
    chain.add_edge(0, Rational(ratio(1, 3) + side * hair));
    chain.add_edge(2, 1);
    chain.graph.finish_node();
    chain.graph.finish_node();

    const Quantity truth = side < 0 ? Rational(1 / hair) : Quantity::infinity();
    EXPECT_EQ(sums(chain, 0, {2}, Arithmetic::exact())[0], truth);
    EXPECT_TRUE(agrees(sums(chain, 0, {2}, Arithmetic::bounded())[0], truth, {}));
  }
}

TEST(Paths, ALongShotDoesNotUnderflow) {
  constexpr NodeId kGoal = 3000;
  Chain chain;
  for (NodeId coins = 0; coins <= kGoal; ++coins) {
    if (coins > 0 && coins < kGoal) {
      chain.add_edge(coins + 1, ratio(1, 11));
      chain.add_edge(coins - 1, ratio(10, 11));
    }
    chain.graph.finish_node();
  }
  EXPECT_TRUE(
      agrees(sums(chain, 1, {kGoal}, Arithmetic::bounded())[0], ratio(9, power(Integer(10), kGoal) - 1), {}));
}

// A walk on a torus, until it is at the origin. The last node counts the steps.
Chain walk_on_torus(NodeId side, int dimensions, const Rational& up) {
  const NodeId size = power(Integer(side), dimensions).get_ui();
  const Quantity ahead = Rational(up / dimensions);
  const Quantity back = Rational((1 - up) / dimensions);
  Chain chain;
  chain.graph.finish_node();
  for (NodeId node = 1; node < size; ++node) {
    for (NodeId stride = 1; stride < size; stride *= side) {
      const NodeId place = node / stride % side;
      chain.add_edge(node + ((place + 1) % side - place) * stride, ahead);
      chain.add_edge(node + ((place + side - 1) % side - place) * stride, back);
    }
    chain.add_edge(size, 1);
    chain.graph.finish_node();
  }
  chain.graph.finish_node();
  return chain;
}

// By symmetry and Kac's formula, a neighbor of the origin takes one step less than there are nodes.
TEST(Paths, LargeWalksAreEliminatedOrIterated) {
  for (const auto& [side, dimensions] : {std::pair(30, 2), {90, 2}, {2, 14}, {16, 3}}) {
    const Chain chain = walk_on_torus(side, dimensions, ratio(1, 2));
    const NodeId steps = chain.graph.size() - 1;
    for (const std::vector<NodeId>& sinks :
         {std::vector<NodeId>{steps, 0}, {steps, 0, 1, 2, 3, 4, 5, 6, 7}}) {
      const std::vector<Quantity> results = sums(chain, 1, sinks, Arithmetic::bounded());
      EXPECT_TRUE(agrees(results[0], Integer(steps - 1), {}, 1e-10)) << side;
      EXPECT_TRUE(agrees(results[1], 1, {}, 1e-10)) << side;
    }
  }
}

// Each node has edges to the next and to a few at random, and may leave for the last.
Chain tangle(std::mt19937& random, NodeId size) {
  Chain chain;
  for (NodeId node = 0; node < size; ++node) {
    chain.add_edge((node + 1) % size, ratio(1 + random() % 3, 16));
    for (int edge = 0; edge < 3; ++edge) chain.add_edge(random() % size, ratio(1 + random() % 3, 16));
    chain.add_edge(size, ratio(1 + random() % 3, 16));
    chain.graph.finish_node();
  }
  chain.graph.finish_node();
  return chain;
}

template <class Field>
std::vector<Quantity> eliminated(const Field& field, const Chain& chain, int threads) {
  Budget budget({.threads = threads});
  const Components components(chain.graph, budget);
  const chain::LinearSystem system =
      chain::system_of_component(chain.graph, chain.weights, components, components.of(0));
  const chain::Ordering ordering = chain::order_pivots(system.graph, budget);
  EXPECT_GT(ordering.work, 1 << 24);

  const auto factors = chain::LuFactors<Field>::of(field, system, ordering, budget);
  if (!factors) return {};
  return factors->solve(std::vector<Quantity>(system.size(), 1), std::vector<bool>(system.size(), true),
                        chain::Direction::forward);
}

TEST(Paths, TwoThreadsEliminateAsOneDoes) {
  std::mt19937 random(6);
  for (int round = 0; round < 3; ++round) {
    const NodeId size = 900 + random() % 200;
    const Chain chain = tangle(random, size);
    const auto expect_the_same = [&](const auto& field) {
      const std::vector<Quantity> alone = eliminated(field, chain, 1);
      EXPECT_EQ(alone.size(), size);
      EXPECT_TRUE(eliminated(field, chain, 2) == alone) << round;
    };
    expect_the_same(chain::DoubleField());
    expect_the_same(chain::WideField());
    expect_the_same(chain::ResidueField(kPrime));
  }
}

TEST(Paths, CertifiedBoundsHoldTheExactAnswer) {
  std::mt19937 random(4);
  for (int round = 0; round < 12; ++round) {
    const Chain chain =
        round < 4 ? walk_on_torus(16 + round, 2, ratio(1, 3 + 1000 * round)) : random_chain(random, 300, 1);
    std::vector<NodeId> sinks(round % 2 == 0 ? 1 : 9);
    std::iota(sinks.rbegin(), sinks.rend(), chain.graph.size() - sinks.size());
    if (std::ranges::any_of(chain.weights,
                            [](const Quantity& weight) { return bit_length(weight.exact()) > 30; }))
      continue;

    const Quantity truth = sums(chain, 1, sinks, Arithmetic::exact())[0];
    EXPECT_TRUE(agrees(sums(chain, 1, sinks, Arithmetic::bounded())[0], truth, {}, 1e-10)) << round;
    EXPECT_TRUE(
        agrees(sums(chain, 1, sinks, Arithmetic::modular(kPrime))[0], truth, Arithmetic::modular(kPrime)))
        << round;
  }
}

TEST(Paths, InfiniteInflowReachesOnlyItsOwnSinks) {
  Chain chain;
  for (const NodeId target : {2, 3}) {
    chain.add_edge(target, 7);
    chain.graph.finish_node();
  }
  for (int sink = 0; sink < 3; ++sink) chain.graph.finish_node();

  Budget budget;
  const std::vector<Inflow> inflows = {{0, Quantity::infinity()}, {1, 2}};
  const std::vector<Quantity> expected = {Quantity::infinity(), Residue{0, 7}, 0};
  EXPECT_EQ(sum_paths({chain.graph, chain.weights, inflows, std::vector<NodeId>{2, 3, 4}},
                      Arithmetic::modular(7), budget),
            expected);
}

}  // namespace
}  // namespace statesum
