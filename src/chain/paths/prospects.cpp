#include "chain/paths/prospects.h"

#include "base/collections.h"
#include "base/failure.h"
#include "chain/paths/paths.h"
#include "engine/expander.h"

namespace statesum {
namespace {

// A state's bounds, and the copies of them that the solver makes.
constexpr double kBytesPerState = 400;

}  // namespace

Prospects::Prospects(Source& source, Rules rules, const Arithmetic& arithmetic, Budget& budget)
    : source_(source), rules_(std::move(rules)), arithmetic_(arithmetic), budget_(budget), states_(budget) {}

Interval Prospects::of(std::string_view state) {
  const uint32_t id = states_.intern(state);
  if (id >= prospects_.size()) solve_new_states(explore_new_states());
  return prospects_[id];
}

// Row i is for the new state i, and its edges lead to the numbers of the table.
Graph Prospects::explore_new_states() {
  Expander expander(source_, states_, budget_);
  Graph rows;

  while (prospects_.size() + rows.size() < states_.size()) {
    budget_.progress("finding states", states_.size());
    expander.expand_from(prospects_.size() + rows.size(), rows);
  }
  return rows;
}

// Weight flows backwards, from the successes and from the states that are solved already.
void Prospects::solve_new_states(const Graph& rows) {
  budget_.reserve(kBytesPerState * rows.size() + 2.0 * sizeof(Edge) * rows.edge_count(),
                  "guiding the samples");
  const NodeId first = prospects_.size();

  Graph among_new;
  std::vector<Inflow> inflows;
  for (NodeId node = 0; node < rows.size(); ++node) {
    budget_.poll();
    const std::string_view state = states_.key(first + node);
    if (place_of(state) == Place::end && rules_.is_success(state)) inflows.push_back({node, 1});

    for (const Edge& edge : rows.edges_from(node)) {
      while (weights_.size() <= edge.label) weights_.push_back(rules_.weight_of(weights_.size()));
      if (edge.target >= first) {
        among_new.add_edge(edge.target - first, edge.label);
      } else if (!prospects_[edge.target].is_zero()) {
        inflows.push_back({node, weights_[edge.label] * prospects_[edge.target]});
      }
    }
    among_new.finish_node();
  }

  std::vector<NodeId> all = all_indexes<NodeId>(rows.size());
  for (const Quantity& sum :
       sum_paths({among_new.reversed(), weights_, inflows, all}, arithmetic_, budget_)) {
    if (sum.is_infinite())
      throw fault("the successes have infinite weight, so none can be drawn by its share");
    prospects_.push_back(sum.bounds(arithmetic_.bits));
  }
}

}  // namespace statesum
