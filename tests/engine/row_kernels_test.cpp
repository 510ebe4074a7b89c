// The vector kernels for runs of rows, against the same rows one at a time.
#include "engine/clock/row_kernels.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "engine/instruction_sets.h"

namespace statesum {
namespace {

// Each node of a ring has edges to those that lie the same few steps on.
Graph ring(std::mt19937& random, NodeId size, int steps, LabelId labels) {
  std::vector<Edge> moves = {{1, 0}};
  while (std::ssize(moves) < steps)
    moves.push_back({static_cast<NodeId>(random() % 5), static_cast<LabelId>(random() % labels)});

  Graph graph;
  for (NodeId node = 0; node < size; ++node) {
    for (const Edge& move : moves) graph.add_edge((node + move.target) % size, move.label);
    graph.finish_node();
  }
  return graph;
}

void expect_same_bits(std::mt19937& random, const Graph& graph) {
  std::vector<NodeId> nodes(graph.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  const std::vector<uint64_t> positions(nodes.begin(), nodes.end());
  const std::vector<bool> is_head(graph.size(), true);
  std::vector<TimedInflow> inflows;
  inflows.reserve(nodes.size());
  for (const NodeId node : nodes) inflows.push_back({node, 10, 1});

  const PassPlan plan({graph, is_head, {}, inflows, nodes, positions}, PassPlan::Order::by_position);
  ASSERT_FALSE(plan.runs.empty());

  const std::vector<double> weights = {0.1, 0.7, 3};
  std::vector<double> from(graph.size());
  for (double& value : from) value = std::uniform_real_distribution<>()(random);

  std::vector<double> together(graph.size());
  std::vector<double> singly(graph.size());
  const double largest = pull_rows({plan, weights.data(), from.data(), together.data()}, 0, graph.size());
  for (const NodeId row : nodes) pull_rows({plan, weights.data(), from.data(), singly.data()}, row, row + 1);

  EXPECT_EQ(together, singly);
  EXPECT_EQ(largest, std::ranges::max(singly));
}

TEST(RowKernels, GiveTheBitsOfSingleRowsOnEveryInstructionSet) {
  for (const int64_t set : kInstructionSets) {
    use_instruction_set(set);
    for (uint32_t seed = 0; seed < 120; ++seed) {
      SCOPED_TRACE(seed);
      std::mt19937 random(seed);
      const NodeId size = 14 + random() % 50;
      expect_same_bits(random, ring(random, size, 1 + seed % 11, seed % 3 == 0 ? 3 : 1));
    }
  }
}

}  // namespace
}  // namespace statesum
