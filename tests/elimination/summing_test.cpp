#include "elimination/summing.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "elimination/ordering.h"

namespace statesum::elimination {
namespace {

// Steps through all the ways to give values to variables of those sizes. False after the last.
bool advance(std::vector<uint32_t>& values, const std::vector<uint32_t>& sizes) {
  for (size_t place = 0; place < values.size(); ++place) {
    if (++values[place] < sizes[place]) return true;
    values[place] = 0;
  }
  return false;
}

Factor random_factor(std::mt19937& random, const FactorGraph& graph, Scope scope) {
  std::vector<uint32_t> sizes;
  for (const Variable variable : scope) sizes.push_back(graph.sizes[variable]);
  Relation relation = {.effects = std::make_shared<Effects>(Effects{{1, 0}, {2, 1}, {3, 0}, {1, 4}})};
  std::vector<uint32_t> row(scope.size());
  do {
    if (random() % 5 == 0) continue;
    relation.values.insert(relation.values.end(), row.begin(), row.end());
    relation.labels.push_back(random() % 4);
  } while (advance(row, sizes));
  return {std::move(scope), std::make_shared<Relation>(std::move(relation))};
}

// Every variable is in some factor.
FactorGraph random_graph(std::mt19937& random) {
  FactorGraph graph;
  for (size_t count = 3 + random() % 4; count > 0; --count) graph.sizes.push_back(2 + random() % 2);
  for (Variable first = 0; first < graph.sizes.size(); ++first) {
    Scope scope(graph.sizes.size());
    std::iota(scope.begin(), scope.end(), 0);
    std::swap(scope[0], scope[first]);
    std::shuffle(scope.begin() + 1, scope.end(), random);
    scope.resize(1 + random() % 3);
    graph.factors.push_back(random_factor(random, graph, std::move(scope)));
  }
  return graph;
}

const Effect* effect_of(const Factor& factor, const std::vector<uint32_t>& values) {
  for (size_t index = 0; index < factor.relation->rows(); ++index) {
    if (std::ranges::equal(factor.row(index), factor.scope, {}, {},
                           [&](Variable each) { return values[each]; }))
      return &(*factor.relation->effects)[factor.relation->labels[index]];
  }
  return nullptr;
}

std::array<Rational, 3> moments_by_brute_force(const FactorGraph& graph) {
  std::array<Rational, 3> sums;
  std::vector<uint32_t> values(graph.sizes.size());
  do {
    Rational weight = 1;
    Rational tally = 0;
    for (const Factor& factor : graph.factors) {
      const Effect* effect = effect_of(factor, values);
      weight *= effect == nullptr ? 0 : effect->weight.exact();
      tally += effect == nullptr ? 0 : effect->amount.exact();
    }
    sums = {sums[0] + weight, sums[1] + weight * tally, sums[2] + weight * tally * tally};
  } while (advance(values, graph.sizes));
  return sums;
}

std::array<Rational, 3> moments_along(const FactorGraph& graph, const JoinTree& tree, Budget& budget) {
  const std::map<uint32_t, Sums> sums = sum_runs({graph, tree, Arithmetic::exact(), budget}, Tally::moments);
  if (sums.empty()) return {};
  return {sums.at(0).weight.exact(), sums.at(0).first.exact(), sums.at(0).second.exact()};
}

TEST(Elimination, AnyOrderGivesTheSumsOfBruteForce) {
  std::mt19937 random(1);
  Budget budget;
  int with_runs = 0;
  for (int round = 0; round < 200; ++round) {
    FactorGraph graph = random_graph(random);
    const std::array<Rational, 3> expected = moments_by_brute_force(graph);
    with_runs += expected[0] > 0 ? 1 : 0;

    std::vector<Variable> order(graph.sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    EXPECT_EQ(moments_along(graph, make_join_tree(graph, order, std::nullopt, HUGE_VAL, budget), budget),
              expected);

    const JoinTree planned = plan_joins(graph, {.prefers_sweep = round % 2 == 0}, budget);
    EXPECT_EQ(moments_along(graph, planned, budget), expected);
  }
  EXPECT_GT(with_runs, 100);
}

TEST(Elimination, AScatteredTreeIsNarrow) {
  std::mt19937 random(2);
  Budget budget;
  FactorGraph graph = {.sizes = std::vector<uint32_t>(2000, 2)};
  const auto no_two_ones =
      std::make_shared<Relation>(Relation{{0, 0, 0, 1, 1, 0}, {0, 0, 0}, std::make_shared<Effects>(1)});
  for (Variable child = 1; child < graph.sizes.size(); ++child)
    graph.factors.push_back({{child, static_cast<Variable>(random() % child)}, no_two_ones});
  EXPECT_LE(plan_joins(graph, {}, budget).width, 2U);
}

}  // namespace
}  // namespace statesum::elimination
