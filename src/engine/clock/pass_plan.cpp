#include "engine/clock/pass_plan.h"

#include <numeric>
#include <ranges>

#include "base/collections.h"
#include "base/invariant.h"

namespace statesum {
namespace {

constexpr uint64_t kNever = ~uint64_t{0};

uint64_t duration(const ClockProblem& problem, const Edge& edge) {
  return problem.is_head[edge.target] ? 1 : 0;
}

// The earliest time at which each of the useful nodes has weight. An edge takes no time or one pass, so the
// search needs only the nodes of this time and of the next.
std::vector<uint64_t> first_times(const ClockProblem& problem, const std::vector<bool>& is_useful,
                                  uint64_t passes) {
  std::vector<std::pair<uint64_t, NodeId>> entering;  // the earliest last
  entering.reserve(problem.inflows.size());
  for (const TimedInflow& inflow : problem.inflows)
    entering.emplace_back(passes - inflow.passes, inflow.node);
  std::ranges::sort(entering, std::greater<>());

  std::vector<uint64_t> first(problem.graph.size(), kNever);
  std::vector<NodeId> now;
  std::vector<NodeId> next;
  const auto arrive = [&](NodeId node, uint64_t time, std::vector<NodeId>& arrivals) {
    if (time >= first[node] || !is_useful[node]) return;
    first[node] = time;
    arrivals.push_back(node);
  };

  for (uint64_t time = 0; !now.empty() || !entering.empty(); ++time) {
    if (now.empty()) time = entering.back().first;
    for (; !entering.empty() && entering.back().first == time; entering.pop_back())
      arrive(entering.back().second, time, now);

    for (size_t i = 0; i < now.size(); ++i) {
      for (const Edge& edge : problem.graph.edges_from(now[i])) {
        const uint64_t taken = duration(problem, edge);
        arrive(edge.target, time + taken, taken == 0 ? now : next);
      }
    }
    now.swap(next);
    next.clear();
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
    const bool is_news = first[node] != kNever && time != first[node] && time != first[node] + period;
    if (is_news && period != 1) period = std::gcd(period, time - first[node]);
  };
  for (const TimedInflow& inflow : problem.inflows) include(inflow.node, passes - inflow.passes);
  for (const NodeId node : nodes) {
    for (const Edge& edge : problem.graph.edges_from(node))
      include(edge.target, first[node] + duration(problem, edge));
  }
  return period == 0 || period > nodes.size() ? 1 : period;
}

// Works out each key once. Equal keys go by node.
template <class Key>
void sort_by(std::vector<NodeId>& nodes, Key key_of) {
  auto keyed = mapped(nodes, [&](NodeId node) { return std::pair(key_of(node), node); });
  std::ranges::sort(keyed);
  std::ranges::copy(std::views::values(keyed), nodes.begin());
}

}  // namespace

PassPlan::PassPlan(const ClockProblem& problem, Order order) : row_of(problem.graph.size(), kNoRow) {
  const Graph& graph = problem.graph;
  const Graph backwards = graph.reversed();
  for (const TimedInflow& inflow : problem.inflows) passes = std::max(passes, inflow.passes);

  const std::vector<uint64_t> first =
      first_times(problem, reachable_from(backwards, problem.outputs), passes);
  std::vector<NodeId> nodes = indexes_where(graph.size(), [&](NodeId node) { return first[node] != kNever; });

  std::vector<uint64_t> entered(graph.size());
  for (const TimedInflow& inflow : problem.inflows)
    entered[inflow.node] = std::max(entered[inflow.node], passes - inflow.passes);
  const std::vector<uint64_t> last = longest_ways(graph, nodes, std::move(entered), [&](const Edge& edge) {
    return first[edge.target] == kNever ? kNever : duration(problem, edge);
  });
  std::vector<uint64_t> depth(graph.size());
  if (!std::ranges::all_of(nodes, [&](NodeId node) { return problem.is_head[node]; })) {
    depth = longest_ways(graph, nodes, std::move(depth), [&](const Edge& edge) {
      return first[edge.target] == kNever || problem.is_head[edge.target] ? kNever : 1;
    });
  }

  const uint64_t period = find_period(problem, nodes, first, passes);
  const auto block_of = [&](NodeId node) { return first[node] % period << 32 | depth[node]; };
  sort_by(nodes, [&](NodeId node) {
    return std::pair(block_of(node), order == Order::by_time ? first[node] : problem.positions[node]);
  });
  for (uint32_t row = 0; row < nodes.size(); ++row) row_of[nodes[row]] = row;

  phases.resize(period);

  // Fresh memory is slow to touch, and growing touches twice as much.
  rows.reserve(nodes.size() + 1);
  terms.reserve(nodes.size());
  sources.reserve(graph.edge_count());
  first_time_.reserve(nodes.size());
  last_time_.reserve(nodes.size());

  std::vector<Edge> pulled;
  for (uint32_t row = 0; row < nodes.size(); ++row) {
    const NodeId node = nodes[row];
    std::vector<Block>& blocks = phases[first[node] % period];
    if (row == 0 || block_of(node) != block_of(nodes[row - 1]))
      blocks.push_back({row, row, problem.is_head[node]});
    ++blocks.back().end;

    // A row is worked out for two more periods after its last, which leaves zeros in both layers.
    first_time_.push_back(first[node]);
    last_time_.push_back(last[node] == kNever ? kNever : last[node] + 2 * period);
    last_busy_time = std::max(last_busy_time, last_time_.back());
    add_row(backwards, node, pulled);
  }
  rows.push_back({sources.size(), static_cast<uint32_t>(terms.size())});
  fewest_steps_ = steps();

  for (const Block& block : std::views::join(phases)) {
    for (uint32_t row = block.begin + 1; row < block.end; ++row)
      last_time_[row] = std::max(last_time_[row], last_time_[row - 1]);
    for (uint32_t row = block.end - 1; row > block.begin; --row)
      first_time_[row - 1] = std::min(first_time_[row - 1], first_time_[row]);
    find_runs(block);
  }
  STATESUM_INVARIANT(std::ranges::is_sorted(runs, {}, &Run::begin));
}

// `pulled` is room to work in.
void PassPlan::add_row(const Graph& backwards, NodeId node, std::vector<Edge>& pulled) {
  pulled.clear();
  for (const Edge& edge : backwards.edges_from(node)) {
    if (row_of[edge.target] != kNoRow) pulled.push_back({row_of[edge.target], edge.label});
  }
  std::ranges::sort(pulled, {}, [](const Edge& edge) { return uint64_t{edge.label} << 32 | edge.target; });

  rows.push_back({sources.size(), static_cast<uint32_t>(terms.size())});
  for (size_t i = 0; i < pulled.size(); ++i) {
    if (i == 0 || pulled[i].label != pulled[i - 1].label) terms.push_back({pulled[i].label, 0});
    ++terms.back().count;
    sources.push_back(pulled[i].target);
  }
}

bool PassPlan::continues_run(uint32_t row) const {
  const Row& before = rows[row - 1];
  const Row& own = rows[row];
  return std::equal(terms.data() + before.first_term, terms.data() + own.first_term,
                    terms.data() + own.first_term, terms.data() + rows[row + 1].first_term) &&
         std::equal(sources.data() + before.first_source, sources.data() + own.first_source,
                    sources.data() + own.first_source, [](uint32_t a, uint32_t b) { return a + 1 == b; });
}

void PassPlan::find_runs(const Block& block) {
  for (uint32_t begin = block.begin, end = begin; begin < block.end; begin = end) {
    ++end;
    while (end < block.end && continues_run(end)) ++end;
    if (end - begin >= kShortestRun) runs.push_back({begin, end});
  }
}

double PassPlan::steps() const {
  double steps = 0;
  for (size_t row = 0; row < first_time_.size(); ++row) {
    const uint64_t last = std::min(last_time_[row], passes);
    if (last >= first_time_[row]) steps += static_cast<double>(last - first_time_[row]) + 1;
  }
  return steps;
}

bool PassPlan::is_regular() const {
  constexpr double kCostInRun = 0.2;
  double in_runs = 0;
  for (const Run& run : runs) in_runs += run.end - run.begin;

  const double share = in_runs / static_cast<double>(rows.size());
  return steps() * (1 - share + kCostInRun * share) < fewest_steps_;
}

std::pair<uint32_t, uint32_t> PassPlan::active_rows(const Block& block, uint64_t time) const {
  const auto begin = std::lower_bound(last_time_.begin() + block.begin, last_time_.begin() + block.end, time);
  const auto end = std::upper_bound(first_time_.begin() + block.begin, first_time_.begin() + block.end, time);
  return {begin - last_time_.begin(), std::max(begin - last_time_.begin(), end - first_time_.begin())};
}

}  // namespace statesum
