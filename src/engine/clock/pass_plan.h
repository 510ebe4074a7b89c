// One pass of a clock, compiled into rows of sums.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/graph.h"

namespace statesum {

struct TimedInflow {
  NodeId node;  // a head
  uint64_t passes;
  Quantity weight;
};

struct ClockProblem {
  const Graph& graph;
  const std::vector<bool>& is_head;
  std::span<const Quantity> weights;  // by label, all positive
  std::span<const TimedInflow> inflows;

  // Distinct. For a head, the weight that is there at the end; for a node without edges, all that reaches it.
  std::span<const NodeId> outputs;

  // By node, or empty: see Source::positions.
  std::span<const uint64_t> positions = {};

  // By output, or empty. A solver may add a head's weight to that of the head which is named here, and give
  // 0 for it. That saves a number for each of the many heads that have one future.
  std::span<const size_t> pools = {};
};

// Each node that an inflow reaches and that leads to an output has one row, which pulls its weight from the
// rows with edges to it. Time counts passes from the first inflow. A head's row at time t gives its weight
// when pass t begins, from the rows of time t - 1.
struct PassPlan {
  static constexpr uint32_t kNoRow = ~uint32_t{0};
  static constexpr uint32_t kShortestRun = 8;

  // weight * (the sum of the next `count` sources)
  struct Term {
    LabelId label;
    uint32_t count;

    bool operator==(const Term&) const = default;
  };

  struct Row {
    uint64_t first_source;
    uint32_t first_term;
  };

  // Rows that do not depend on each other within a pass, in the plan's order.
  struct Block {
    uint32_t begin;
    uint32_t end;
    bool is_heads;
  };

  // Rows with the same terms, whose sources are each one further than those of the row before.
  struct Run {
    uint32_t begin;
    uint32_t end;
  };

  // By the first time at which a row can hold weight, few rows are worked out in vain. By position, states
  // on a regular lattice form runs.
  enum class Order { by_time, by_position };

  explicit PassPlan(const ClockProblem& problem, Order order = Order::by_time);

  // Whether vector instructions gain more on the runs than their order loses.
  bool is_regular() const;

  // The passes up to the last in which some row has weight.
  uint64_t busy_passes() const { return std::min(passes, last_busy_time); }

  // How often rows are worked out, times the period.
  double steps() const;

  // The rows of the block that must be worked out at this time. All others are 0.
  std::pair<uint32_t, uint32_t> active_rows(const Block& block, uint64_t time) const;

  std::vector<uint32_t> row_of;  // by node
  std::vector<Row> rows;         // with one more at the end
  std::vector<Term> terms;
  std::vector<uint32_t> sources;
  std::vector<Run> runs;  // the long ones, in order; none leaves its block

  // A row holds weight only at the times that leave the same remainder as its first, as a knight is on
  // squares of one color at a time. These are the blocks for each remainder, in the order in which they
  // depend on each other.
  std::vector<std::vector<Block>> phases;

  uint64_t passes = 0;
  uint64_t last_busy_time = 0;  // after this every row is 0

 private:
  void add_row(const Graph& backwards, NodeId node, std::vector<Edge>& pulled);
  bool continues_run(uint32_t row) const;
  void find_runs(const Block& block);

  double fewest_steps_ = 0;           // in any order
  std::vector<uint64_t> first_time_;  // by row: the earliest of this row and those after it in its block
  std::vector<uint64_t> last_time_;   // by row: the latest of this row and those before it in its block
};

}  // namespace statesum
