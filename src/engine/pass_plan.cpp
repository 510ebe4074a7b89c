#include "engine/pass_plan.h"

#include <algorithm>
#include <numeric>
#include <queue>

namespace statesum {
namespace {

constexpr uint64_t kNever = ~uint64_t{0};

uint64_t duration(const ClockProblem& problem, const Edge& edge) {
  return problem.is_head[edge.target] ? 1 : 0;
}

// The earliest time at which each of the useful nodes has weight.
std::vector<uint64_t> first_times(const ClockProblem& problem, const std::vector<bool>& is_useful,
                                  uint64_t passes) {
  using Arrival = std::pair<uint64_t, NodeId>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
  std::vector<uint64_t> first(problem.graph.size(), kNever);
  const auto arrive = [&](NodeId node, uint64_t time) {
    if (!is_useful[node] || time >= first[node]) return;
    first[node] = time;
    arrivals.emplace(time, node);
  };

  for (const TimedInflow& inflow : problem.inflows) arrive(inflow.node, passes - inflow.passes);
  while (!arrivals.empty()) {
    const auto [time, node] = arrivals.top();
    arrivals.pop();
    if (time > first[node]) continue;
    for (const Edge& edge : problem.graph.edges_from(node))
      arrive(edge.target, time + duration(problem, edge));
  }
  return first;
}

// The longest way to each of `nodes` by the edges that `length` gives one, starting from `longest`.
// It is kNever where a cycle leads there.
template <class Length>
std::vector<uint64_t> longest_ways(const Graph& graph, const std::vector<NodeId>& nodes,
                                   std::vector<uint64_t> longest, Length length) {
  std::vector<uint32_t> waiting_for(graph.size());
  for (const NodeId node : nodes) {
    for (const Edge& edge : graph.edges_from(node))
      waiting_for[edge.target] += length(edge) != kNever ? 1 : 0;
  }

  std::vector<NodeId> ready;
  std::ranges::copy_if(nodes, std::back_inserter(ready), [&](NodeId node) { return waiting_for[node] == 0; });
  for (size_t i = 0; i < ready.size(); ++i) {
    for (const Edge& edge : graph.edges_from(ready[i])) {
      if (length(edge) == kNever) continue;
      longest[edge.target] = std::max(longest[edge.target], longest[ready[i]] + length(edge));
      if (--waiting_for[edge.target] == 0) ready.push_back(edge.target);
    }
  }
  for (const NodeId node : nodes) {
    if (waiting_for[node] > 0) longest[node] = kNever;
  }
  return longest;
}

// Every time at which a node has weight exceeds its first by a multiple of this.
uint64_t find_period(const ClockProblem& problem, const std::vector<NodeId>& nodes,
                     const std::vector<uint64_t>& first, uint64_t passes) {
  uint64_t period = 0;
  const auto include = [&](NodeId node, uint64_t time) {
    if (first[node] != kNever && period != 1) period = std::gcd(period, time - first[node]);
  };
  for (const TimedInflow& inflow : problem.inflows) include(inflow.node, passes - inflow.passes);
  for (const NodeId node : nodes) {
    for (const Edge& edge : problem.graph.edges_from(node))
      include(edge.target, first[node] + duration(problem, edge));
  }
  return period == 0 || period > nodes.size() ? 1 : period;
}

}  // namespace

PassPlan::PassPlan(const ClockProblem& problem) : row_of(problem.graph.size(), kNoRow) {
  const Graph& graph = problem.graph;
  const Graph backwards = graph.reversed();
  for (const TimedInflow& inflow : problem.inflows) passes = std::max(passes, inflow.passes);

  const std::vector<uint64_t> first =
      first_times(problem, reachable_from(backwards, problem.outputs), passes);
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < graph.size(); ++node) {
    if (first[node] != kNever) nodes.push_back(node);
  }

  std::vector<uint64_t> entered(graph.size());
  for (const TimedInflow& inflow : problem.inflows)
    entered[inflow.node] = std::max(entered[inflow.node], passes - inflow.passes);
  const std::vector<uint64_t> last = longest_ways(graph, nodes, std::move(entered), [&](const Edge& edge) {
    return first[edge.target] == kNever ? kNever : duration(problem, edge);
  });
  const std::vector<uint64_t> depth =
      longest_ways(graph, nodes, std::vector<uint64_t>(graph.size()), [&](const Edge& edge) {
        return first[edge.target] == kNever || problem.is_head[edge.target] ? kNever : 1;
      });

  const uint64_t period = find_period(problem, nodes, first, passes);
  const auto block_of = [&](NodeId node) { return std::pair(first[node] % period, depth[node]); };
  std::ranges::stable_sort(nodes, {}, [&](NodeId node) { return std::pair(block_of(node), first[node]); });
  for (uint32_t row = 0; row < nodes.size(); ++row) row_of[nodes[row]] = row;

  phases.resize(period);
  std::vector<Edge> pulled;
  for (uint32_t row = 0; row < nodes.size(); ++row) {
    const NodeId node = nodes[row];
    const bool starts_block = row == 0 || block_of(node) != block_of(nodes[row - 1]);
    std::vector<Block>& blocks = phases[first[node] % period];
    if (starts_block) blocks.push_back({row, row, problem.is_head[node]});
    ++blocks.back().end;

    // A row is worked out for two more periods after its last, which leaves zeros in both layers.
    const uint64_t retires = last[node] == kNever ? kNever : last[node] + 2 * period;
    first_time_.push_back(first[node]);
    last_time_.push_back(starts_block ? retires : std::max(retires, last_time_.back()));
    last_busy_time = std::max(last_busy_time, retires);

    pulled.clear();
    for (const Edge& edge : backwards.edges_from(node)) {
      if (row_of[edge.target] != kNoRow) pulled.push_back({row_of[edge.target], edge.label});
    }
    std::ranges::sort(pulled, {}, [](const Edge& edge) { return std::pair(edge.label, edge.target); });

    rows.push_back({sources.size(), static_cast<uint32_t>(terms.size())});
    for (size_t i = 0; i < pulled.size(); ++i) {
      if (i == 0 || pulled[i].label != pulled[i - 1].label) terms.push_back({pulled[i].label, 0});
      ++terms.back().count;
      sources.push_back(pulled[i].target);
    }
  }
  rows.push_back({sources.size(), static_cast<uint32_t>(terms.size())});
}

std::pair<uint32_t, uint32_t> PassPlan::active_rows(const Block& block, uint64_t time) const {
  const auto begin = std::lower_bound(last_time_.begin() + block.begin, last_time_.begin() + block.end, time);
  const auto end = std::upper_bound(first_time_.begin() + block.begin, first_time_.begin() + block.end, time);
  return {begin - last_time_.begin(), std::max(begin - last_time_.begin(), end - first_time_.begin())};
}

}  // namespace statesum
