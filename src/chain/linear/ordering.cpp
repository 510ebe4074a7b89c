#include "chain/linear/ordering.h"

#include <suitesparse/amd.h>

#include <algorithm>
#include <array>
#include <new>

#include "base/collections.h"
#include "base/invariant.h"

namespace statesum::chain {

Ordering order_pivots(const Graph& graph, Budget& budget) {
  constexpr NodeId kTooSmallToMatter = 4;
  const double size = graph.size();
  Ordering ordering = {all_indexes<NodeId>(graph.size()), size * size, size * size * size / 3};
  if (graph.size() <= kTooSmallToMatter) return ordering;

  budget.reserve(40.0 * graph.edge_count() + 100 * size, "ordering the states of a cycle");
  using Index = SuiteSparse_long;
  std::vector<Index> starts = {0};
  std::vector<Index> targets;
  targets.reserve(graph.edge_count());
  for (NodeId node = 0; node < graph.size(); ++node) {
    for (const Edge& edge : graph.edges_from(node)) targets.push_back(edge.target);
    starts.push_back(static_cast<Index>(targets.size()));
  }

  std::vector<Index> order(graph.size());
  std::array<double, AMD_INFO> info{};
  if (amd_l_order(graph.size(), starts.data(), targets.data(), order.data(), nullptr, info.data()) < 0)
    throw std::bad_alloc();

  std::ranges::copy(order, ordering.node_at.begin());
  ordering.entries = 2 * info[AMD_LNZ] + size;
  ordering.work = info[AMD_NMULTSUBS_LU];
  return ordering;
}

FrontTree::FrontTree(const Graph& graph, const Ordering& ordering, Budget& budget)
    : reversed_(graph.reversed()) {
  std::vector<uint32_t> rank(graph.size());
  for (uint32_t place = 0; place < graph.size(); ++place) rank[ordering.node_at[place]] = place;

  std::vector<uint32_t> waiting(graph.size(), kNone);  // by node: a list of the fronts that it must take in
  std::vector<uint32_t> last_front(graph.size(), kNone);  // by node: the last front that it is a member of
  std::vector<NodeId> touched;

  const auto touch_border = [&](const Front& front) {
    const std::span<const NodeId> border = members(front).subspan(front.pivots);
    touched.insert(touched.end(), border.begin(), border.end());
  };

  for (const NodeId pivot : ordering.node_at) {
    budget.poll();
    touched.assign(1, pivot);
    for (const Graph* edges : {&graph, &reversed()}) {
      for (const Edge& edge : edges->edges_from(pivot)) {
        if (rank[edge.target] > rank[pivot]) touched.push_back(edge.target);
      }
    }
    for (uint32_t child = waiting[pivot]; child != kNone; child = fronts_[child].next_sibling)
      touch_border(fronts_[child]);

    // The pivot joins the last front if that has all it touches. Otherwise that front is complete.
    const auto last = static_cast<uint32_t>(fronts_.size() - 1);
    const bool joins =
        last != kNone && std::ranges::all_of(touched, [&](NodeId node) { return last_front[node] == last; });
    if (!joins) {
      if (last != kNone && fronts_[last].pivots < fronts_[last].size) {
        const NodeId heir = members(fronts_[last])[fronts_[last].pivots];
        fronts_[last].next_sibling = std::exchange(waiting[heir], last);
        if (heir == pivot) touch_border(fronts_[last]);
      }

      const size_t first = members_.size();
      for (const NodeId node : touched) {
        if (std::exchange(last_front[node], last + 1) != last + 1) members_.push_back(node);
      }
      std::sort(members_.begin() + first, members_.end(),
                [&](NodeId a, NodeId b) { return rank[a] < rank[b]; });
      fronts_.push_back({first, static_cast<uint32_t>(members_.size() - first), 0});
    }

    Front& front = fronts_.back();
    STATESUM_INVARIANT(front.pivots < front.size && members(front)[front.pivots] == pivot);
    ++front.pivots;
    for (uint32_t child = waiting[pivot]; child != kNone;) {
      child = std::exchange(fronts_[child].next_sibling, std::exchange(front.first_child, child));
    }
  }
}

}  // namespace statesum::chain
