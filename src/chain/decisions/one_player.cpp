#include "chain/decisions/one_player.h"

#include "chain/decisions/induction.h"
#include "chain/decisions/stalling.h"

namespace statesum::chain {
namespace {

// For the nodes whose value is not finite.
class InfiniteValues {
 public:
  InfiniteValues(const Task& task, Budget& budget)
      : task_(task), budget_(budget), gains_(outlook_of(task.arena, 1, task.arithmetic, budget)) {}

  bool is_finite(NodeId node) const { return gains_.competes[node] && !gains_.unbounded[node]; }

  std::optional<Quantity> at(NodeId node) {
    if (gains_.unbounded[node]) return Quantity::infinity();
    if (!losses_) losses_ = outlook_of(task_.arena, -1, task_.arithmetic, budget_);
    return losses_->competes[node] ? std::optional(Quantity::infinity(-1)) : std::nullopt;
  }

 private:
  const Task& task_;
  Budget& budget_;
  Outlook gains_;
  std::optional<Outlook> losses_;
};

Strategy solve_finite_part(const Task& task, const std::vector<bool>& finite, Budget& budget) {
  const ReducedArena reduced(task.arena, finite, task.endless == DecisionProblem::Endless::scores_zero,
                             budget);
  const Task inner = {reduced.arena(), task.ends,       task.start,
                      task.endless,    task.arithmetic, task.keeps_values};
  Strategy best = induce_backwards(inner, Components(inner.arena.graph, budget), budget);
  best.picks = reduced.expand(best.picks);
  if (task.keeps_values) best.values.resize(finite.size());
  return best;
}

}  // namespace

Strategy solve_for_one(const Task& task, Budget& budget) {
  const NodeId size = task.arena.graph.size();
  budget.reserve(32.0 * static_cast<double>(task.arena.graph.edge_count() + size),
                 "finding where a player can stall");
  std::vector<bool> finite(size, true);
  if (task.endless == DecisionProblem::Endless::scores_zero) return solve_finite_part(task, finite, budget);

  InfiniteValues infinite(task, budget);
  if (!infinite.is_finite(task.start) && !task.keeps_values)
    return {infinite.at(task.start), Policy(size, Strategy::kNoPick)};

  for (NodeId node = 0; node < size; ++node) finite[node] = infinite.is_finite(node);
  Strategy best = solve_finite_part(task, finite, budget);
  for (NodeId node = 0; node < best.values.size(); ++node) {
    if (!finite[node]) best.values[node] = infinite.at(node);
  }
  if (task.keeps_values) best.value = best.values[task.start];
  return best;
}

}  // namespace statesum::chain
