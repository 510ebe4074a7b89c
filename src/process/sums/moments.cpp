#include "process/sums/moments.h"

#include "base/collections.h"
#include "base/failure.h"

namespace statesum {

MomentGraph::MomentGraph(const CounterFlow& flow, int order)
    : flow_(flow), order_(order), weights_(flow.labels().weights()), moves_(flow.labels().size()) {
  const auto is_negative = [&](Value number) { return sign_of(flow.store(), number) < 0; };
  for (LabelId label = 0; label < moves_.size(); ++label) {
    labels_by_weight_.emplace(weights_[label], label);
    for (size_t slot = 0; slot < flow.forms(label).size(); ++slot) {
      const LinearForm& form = flow.forms(label)[slot];
      const bool may_fall = is_negative(form.constant) ||
                            std::ranges::any_of(form.terms, is_negative, &LinearTerm::coefficient);
      if (may_fall && flow.reaches_outcome(flow.labels()[label].slots[slot].counter)) halves_ = 2;
    }
  }

  for (LabelId label = 0; label < moves_.size(); ++label) plan_moves(label);
  for (size_t stage = 0; stage < flow.stages().size(); ++stage) lift(stage);
}

std::vector<const Stage*> MomentGraph::stages() const {
  return mapped(stages_, [](const Stage& stage) { return &stage; });
}

uint32_t MomentGraph::monomial_count(uint32_t slots) const {
  const uint32_t variables = slots * halves_;
  return order_ == 1 ? 1 + variables : (variables + 1) * (variables + 2) / 2;
}

// The numbering does not depend on how many slots a state has: those of the first k half-slots come first.
uint32_t MomentGraph::monomial(int a, int b) const {
  const auto [low, high] = std::minmax({a + 1, b + 1});
  return order_ == 1 ? high : high * (high + 1) / 2 + low;
}

MomentGraph::Polynomial MomentGraph::product(const Affine& a, const Affine& b) const {
  Polynomial result;
  for (const auto& [i, x] : a) {
    for (const auto& [j, y] : b) result[monomial(i, j)] += x * y;
  }
  std::erase_if(result, [](const auto& entry) { return entry.second.is_zero(); });
  return result;
}

// Side 0 is what has been added, and side 1 what has been taken away.
MomentGraph::Affine MomentGraph::half_of(const LinearForm& form, int side) const {
  const int sign = side == 0 ? 1 : -1;
  Affine half;
  if (sign_of(flow_.store(), form.constant) == sign)
    half[kConstant] = flow_.store().to_quantity(form.constant) * sign;
  for (const LinearTerm& term : form.terms) {
    half[static_cast<int>(term.slot) * halves_ + (term.coefficient == Value::small(1) ? side : 1 - side)] = 1;
  }
  return half;
}

void MomentGraph::plan_moves(LabelId label) {
  std::map<int, Affine> after = {{kConstant, {{kConstant, 1}}}};
  const std::vector<LinearForm>& forms = flow_.forms(label);
  for (size_t slot = 0; slot < forms.size(); ++slot) {
    if (!flow_.reaches_outcome(flow_.labels()[label].slots[slot].counter)) continue;
    for (int side = 0; side < halves_; ++side)
      after[static_cast<int>(slot) * halves_ + side] = half_of(forms[slot], side);
  }

  for (const auto& [a, first] : after) {
    for (const auto& [b, second] : after) {
      if (b > a || (order_ == 1 && b != kConstant)) break;
      for (const auto& [from, factor] : product(first, second)) {
        const LabelId weight = interned(weights_[label] * factor, labels_by_weight_, weights_);
        if (moves_[label].size() <= from) moves_[label].resize(from + 1);
        moves_[label][from].push_back({monomial(a, b), weight});
      }
    }
  }
}

void MomentGraph::lift(size_t index) {
  const Stage& base = *flow_.stages()[index];
  const auto count_at = [&](NodeId node) { return monomial_count(flow_.slot_count(index, node)); };
  std::vector<NodeId>& first = first_.emplace_back();
  uint64_t size = 0;
  for (NodeId node = 0; node < base.graph.size(); size += count_at(node++))
    first.push_back(static_cast<NodeId>(size));
  if (size > UINT32_MAX) throw too_large("there are too many states to take the moments of their counters");

  Stage& lifted = stages_.emplace_back();
  lifted.has_cycles = base.has_cycles;
  for (NodeId node = 0; node < base.graph.size(); ++node) {
    if (node % 1024 == 0) flow_.store().budget().poll();
    for (uint32_t from = 0; from < count_at(node); ++from) {
      for (const Edge& edge : base.graph.edges_from(node)) {
        if (flow_.is_end(index, edge.target)) {
          if (from < count_at(edge.target)) lifted.graph.add_edge(first[edge.target] + from, edge.label);
        } else if (from < moves_[edge.label].size()) {
          for (const Move& move : moves_[edge.label][from])
            lifted.graph.add_edge(first[edge.target] + move.to, move.label);
        }
      }
      lifted.graph.finish_node();
      if (base.is_clock()) lifted.is_head.push_back(base.is_head[node]);
    }
  }

  for (const Stage::Entry& entry : base.entries) {
    for (uint32_t each = 0; each < count_at(entry.to); ++each) {
      lifted.entries.push_back(
          {index == 0 ? 0 : node_of(index - 1, entry.from, each), first[entry.to] + each, entry.passes});
    }
  }
}

MomentGraph::Polynomial MomentGraph::power_of(Value amount, int exponent) const {
  const Store& store = flow_.store();
  const LinearForm form = linear_form(store, amount);
  Affine whole = {{kConstant, store.to_quantity(form.constant)}};
  for (const LinearTerm& term : form.terms) {
    for (int side = 0; side < halves_; ++side) {
      whole[static_cast<int>(term.slot) * halves_ + side] =
          store.to_quantity(term.coefficient) * (side == 0 ? 1 : -1);
    }
  }
  return product(whole, exponent == 2 ? whole : Affine{{kConstant, 1}});
}

}  // namespace statesum
