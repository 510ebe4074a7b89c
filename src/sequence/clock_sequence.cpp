#include "sequence/clock_sequence.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "base/collections.h"
#include "engine/components.h"
#include "numbers/decimal.h"
#include "numbers/gmp_word.h"

namespace statesum::sequence {
namespace {

using Row = std::map<uint32_t, Quantity>;  // by target

class SystemBuilder {
 public:
  SystemBuilder(const ClockProblem& problem, Budget& budget)
      : problem_(problem),
        budget_(budget),
        is_output_(marks_for(problem.outputs, problem.graph.size())),
        ranks_(problem.graph.subgraph([&](NodeId, NodeId to) { return !problem.is_head[to]; }), budget) {}

  System build(std::span<const TimedInflow> inflows) {
    Row start;
    for (const TimedInflow& inflow : inflows) start[state_of(inflow.node)] += inflow.weight;
    for (auto& [state, weight] : start) weight = made_exact(weight);

    std::vector<Row> step;
    while (step.size() < nodes_.size()) step.push_back(row_from(nodes_[step.size()]));

    std::vector<Row> finish(nodes_.size());
    for (uint32_t output = 0; output < problem_.outputs.size(); ++output) {
      if (const auto state = states_.find(problem_.outputs[output]); state != states_.end())
        finish[state->second][output] = 1;
    }

    system_.scale *= add_matrix(system_.start, {start}, nodes_.size());
    system_.ratio = add_matrix(system_.step, step, nodes_.size());
    add_matrix(system_.finish, finish, problem_.outputs.size());
    return std::move(system_);
  }

 private:
  uint32_t state_of(NodeId node) { return interned(node, states_, nodes_); }

  // The terms are linear in the start, and no weight is negative. So a residue may stand for a whole number,
  // and bounds for their low end, with their width moved into the scale.
  Quantity made_exact(const Quantity& weight) {
    if (weight.is_residue()) return Integer(gmp_word(weight.as_residue().value));
    if (weight.is_exact() || !std::isnormal(weight.bounds().low_double())) return weight;

    const Interval bounds = weight.bounds();
    system_.scale = Interval::hull(system_.scale.bounds(), bounds / bounds.low());
    return to_rational(bounds.low_dyadic());
  }

  Row row_from(NodeId origin) {
    if (!problem_.is_head[origin]) return {{state_of(origin), 1}};

    Row row;
    std::map<uint32_t, Quantity> pending = {{ranks_.of(origin), 1}};
    while (!pending.empty()) {
      budget_.poll();
      const auto next = pending.extract(pending.begin());
      for (const Edge& edge : problem_.graph.edges_from(ranks_.nodes(next.key())[0])) {
        const Quantity weight = next.mapped() * problem_.weights[edge.label];
        const bool stops = problem_.is_head[edge.target] || is_output_[edge.target];
        (stops ? row[state_of(edge.target)] : pending[ranks_.of(edge.target)]) += weight;
      }
    }
    return row;
  }

  // Makes the weights whole, and gives the factor that was taken out of them.
  Rational add_matrix(Chain& chain, const std::vector<Row>& rows, uint32_t targets) {
    Integer denominator = 1;
    for (const Row& row : rows) {
      for (const auto& [target, weight] : row) {
        if (weight.is_exact()) denominator = lcm(denominator, weight.exact().get_den());
      }
    }

    Matrix& matrix = chain.emplace_back(Matrix{0, targets});
    for (; matrix.sources < rows.size(); ++matrix.sources) {
      for (const auto& [target, weight] : rows[matrix.sources]) {
        const LabelId label = interned(weight * denominator, labels_, system_.weights);
        matrix.entries.push_back({matrix.sources, target, label});
      }
    }
    return ratio(1, denominator);
  }

  const ClockProblem& problem_;
  Budget& budget_;
  std::vector<bool> is_output_;
  // Without the edges into heads the graph has no cycle, and its components put the nodes in order.
  Components ranks_;

  System system_;
  std::vector<NodeId> nodes_;  // by state
  std::unordered_map<NodeId, uint32_t> states_;
  std::unordered_map<Quantity, LabelId, QuantityHash> labels_ = {{1, 0}};
};

}  // namespace

bool has_far_end(const ClockProblem& problem, const Arithmetic& arithmetic) {
  constexpr size_t kMostLengths = 16;
  std::set<uint64_t> lengths;
  for (const TimedInflow& inflow : problem.inflows) {
    if (inflow.weight.is_infinite()) return false;
    lengths.insert(inflow.passes);
  }
  if (lengths.empty() || lengths.size() > kMostLengths || problem.outputs.empty()) return false;

  const auto states = static_cast<double>(std::ranges::count(problem.is_head, true));
  return is_far(*lengths.rbegin(), states, arithmetic) &&
         is_far(PassPlan(problem).last_busy_time, states, arithmetic);
}

ClockSequence::ClockSequence(const ClockProblem& problem, Budget& budget)
    : output_count_(problem.outputs.size()) {
  if (output_count_ == 0) return;
  std::map<uint64_t, std::vector<TimedInflow>> by_passes;
  for (const TimedInflow& inflow : problem.inflows) by_passes[inflow.passes].push_back(inflow);

  for (const auto& [passes, inflows] : by_passes)
    sequences_.try_emplace(passes, SystemBuilder(problem, budget).build(inflows), budget);
}

std::vector<Quantity> ClockSequence::outputs(const Integer& change, const Arithmetic& arithmetic) {
  std::vector<Quantity> sums(output_count_);
  for (auto& [passes, sequence] : sequences_) {
    const std::vector<Quantity> term = sequence.term(gmp_word(passes) + change, arithmetic);
    for (size_t output = 0; output < sums.size(); ++output) sums[output] += term[output];
  }

  // An exact number here would say that it is the true one, where it stands for a residue.
  if (arithmetic.is_modular()) {
    for (Quantity& sum : sums) sum = sum.modulo(arithmetic.modulus);
  }
  return sums;
}

size_t ClockSequence::order_bound() {
  size_t bound = 0;
  for (auto& [passes, sequence] : sequences_) bound += sequence.order_bound();
  return bound;
}

}  // namespace statesum::sequence
