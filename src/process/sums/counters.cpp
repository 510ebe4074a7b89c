#include "process/sums/counters.h"

#include "base/collections.h"
#include "engine/components.h"
#include "process/states/header.h"
#include "process/sums/staged_sums.h"

namespace statesum {
namespace {

// A graph with a node for each slot of each state. An edge's label says how the slot's value is changed.
class SlotGraph {
 public:
  static constexpr LabelId kAdds = 1;
  static constexpr LabelId kSubtracts = 2;
  static constexpr LabelId kFlips = 4;

  SlotGraph(const CounterFlow& flow, size_t stage) : first_(1) {
    const Graph& states = flow.stages()[stage]->graph;
    for (NodeId node = 0; node < states.size(); ++node)
      first_.push_back(first_.back() + flow.slot_count(stage, node));

    for (NodeId node = 0; node < states.size(); ++node) {
      for (uint32_t slot = 0; slot < flow.slot_count(stage, node); ++slot) {
        for (const Edge& edge : states.edges_from(node)) add_edges(flow, stage, edge, slot);
        graph.finish_node();
      }
    }
  }

  NodeId node_of(NodeId state, uint32_t slot) const { return first_[state] + slot; }

  Graph graph;

 private:
  void add_edges(const CounterFlow& flow, size_t stage, const Edge& edge, uint32_t slot) {
    if (flow.is_end(stage, edge.target) && slot < flow.slot_count(stage, edge.target))
      graph.add_edge(node_of(edge.target, slot), 0);

    const std::vector<LinearForm>& forms = flow.forms(edge.label);
    for (uint32_t next = 0; next < forms.size(); ++next) {
      const auto term = std::ranges::find(forms[next].terms, slot, &LinearTerm::slot);
      if (term == forms[next].terms.end()) continue;

      // Another counter that flows in may have either sign.
      const int sign = sign_of(flow.store(), forms[next].constant);
      LabelId change = forms[next].terms.size() > 1 ? kAdds | kSubtracts
                       : sign > 0                   ? kAdds
                       : sign < 0                   ? kSubtracts
                                                    : 0;
      if (term->coefficient != Value::small(1)) change |= kFlips;
      graph.add_edge(node_of(edge.target, next), change);
    }
  }

  std::vector<NodeId> first_;
};

void spread_growth(const Graph& graph, std::vector<CounterFlow::Growth>& growth) {
  std::vector<NodeId> pending = all_indexes<NodeId>(graph.size());
  while (!pending.empty()) {
    const NodeId node = take_last(pending);
    for (const Edge& edge : graph.edges_from(node)) {
      auto [rises, falls] = growth[node];
      if ((edge.label & SlotGraph::kFlips) != 0) std::swap(rises, falls);
      CounterFlow::Growth& next = growth[edge.target];
      if ((rises && !next.rises) || (falls && !next.falls)) pending.push_back(edge.target);
      next = {next.rises || rises, next.falls || falls};
    }
  }
}

}  // namespace

std::vector<LinearTerm> terms_of_outcome(const Store& store, Value outcome) {
  if (outcome.is(Type::linear)) return linear_form(store, outcome).terms;

  std::vector<LinearTerm> terms;
  if (!outcome.is_object()) return terms;
  for (const Value item : store.items(outcome))
    std::ranges::copy(terms_of_outcome(store, item), std::back_inserter(terms));
  return terms;
}

CounterFlow::CounterFlow(Store& store, const Labels& labels, Stages stages)
    : store_(store), labels_(labels), stages_(stages), forms_(labels.size()) {
  for (LabelId label = 0; label < labels.size(); ++label) {
    for (const SlotInput& slot : labels[label].slots) forms_[label].push_back(linear_form(store, slot.value));
  }
  count_slots();
  find_factors();
}

void CounterFlow::count_slots() {
  for (const Stage* stage : stages_) {
    std::vector<uint32_t> counts(stage->graph.size());
    for (NodeId node = 0; node < stage->graph.size(); ++node) {
      for (const Edge& edge : stage->graph.edges_from(node)) counts[edge.target] = forms_[edge.label].size();
    }
    for (const Stage::Entry& entry : stage->entries) {
      if (!slot_counts_.empty()) counts[entry.to] = slot_counts_.back()[entry.from];
    }

    std::vector<bool>& is_end = is_end_.emplace_back(stage->graph.size());
    for (const Stage::End& end : stage->ends) {
      is_end[end.node] = true;
      for (const LinearTerm& term : terms_of_outcome(store_, outcome_of_end(end.state))) {
        counts[end.node] = std::max(counts[end.node], term.slot + 1);
      }
    }
    slot_counts_.push_back(std::move(counts));
  }
}

// True if that is news.
bool CounterFlow::set_factor(CounterId counter, std::optional<Value> factor) {
  const auto [entry, is_new] = factors_.emplace(counter, factor);
  if (is_new || entry->second == factor || !entry->second) return is_new;
  entry->second = std::nullopt;
  return true;
}

void CounterFlow::find_factors() {
  for (const Stage* stage : stages_) {
    for (const Stage::End& end : stage->ends) {
      for (const LinearTerm& term : terms_of_outcome(store_, outcome_of_end(end.state))) {
        set_factor(term.counter, term.coefficient);
      }
    }
  }

  for (bool changed = true; std::exchange(changed, false);) {
    for (LabelId label = 0; label < labels_.size(); ++label) {
      for (size_t slot = 0; slot < forms_[label].size(); ++slot) {
        const auto later = factors_.find(labels_[label].slots[slot].counter);
        if (later == factors_.end()) continue;
        for (const LinearTerm& term : forms_[label][slot].terms) {
          changed |=
              set_factor(term.counter,
                         later->second ? std::optional(product_of(store_, *later->second, term.coefficient))
                                       : std::nullopt);
        }
      }
    }
  }
}

std::optional<Value> CounterFlow::factor(CounterId counter) const {
  const auto entry = factors_.find(counter);
  return entry == factors_.end() ? kZero : entry->second;
}

Value CounterFlow::reward(LabelId label) const {
  Value total = kZero;
  for (size_t slot = 0; slot < forms_[label].size(); ++slot) {
    total =
        sum_of(store_, total,
               product_of(store_, *factor(labels_[label].slots[slot].counter), forms_[label][slot].constant));
  }
  return total;
}

// For a single open stage.
std::optional<CounterId> CounterFlow::find_uneven_counter() const {
  for (const auto& [counter, factor] : factors_) {
    if (!factor) return counter;
  }

  const Stage& stage = *stages_[0];
  std::map<NodeId, std::vector<LinearTerm>> terms_at_end;
  for (const Stage::End& end : stage.ends)
    terms_at_end[end.node] = terms_of_outcome(store_, outcome_of_end(end.state));
  const auto carries = [&](const Edge& edge, uint32_t slot) {
    const auto has_slot = [&](const std::vector<LinearTerm>& terms) {
      return std::ranges::count(terms, slot, &LinearTerm::slot) > 0;
    };
    if (is_end(0, edge.target)) return has_slot(terms_at_end[edge.target]);
    for (size_t next = 0; next < forms_[edge.label].size(); ++next) {
      if (has_slot(forms_[edge.label][next].terms))
        return reaches_outcome(labels_[edge.label].slots[next].counter);
    }
    return false;
  };

  std::vector<bool> is_checked(stage.graph.size());
  for (NodeId before = 0; before < stage.graph.size(); ++before) {
    for (const Edge& into : stage.graph.edges_from(before)) {
      if (is_checked[into.target]) continue;
      is_checked[into.target] = true;
      const std::vector<SlotInput>& slots = labels_[into.label].slots;
      for (uint32_t slot = 0; slot < slots.size(); ++slot) {
        const auto keeps_it = [&](const Edge& edge) { return carries(edge, slot); };
        if (reaches_outcome(slots[slot].counter) &&
            !std::ranges::all_of(stage.graph.edges_from(into.target), keeps_it)) {
          return slots[slot].counter;
        }
      }
    }
  }
  return std::nullopt;
}

std::map<std::pair<size_t, NodeId>, std::vector<CounterFlow::Growth>> CounterFlow::growth_at_ends(
    Budget& budget) const {
  std::map<std::pair<size_t, NodeId>, std::vector<Growth>> at_ends;
  std::optional<SlotGraph> earlier;
  std::vector<Growth> earlier_growth;

  for (size_t index = 0; index < stages_.size(); ++index) {
    const Stage& stage = *stages_[index];
    SlotGraph slots(*this, index);
    std::vector<Growth> growth(slots.graph.size());
    for (const Stage::Entry& entry : stage.entries) {
      for (uint32_t slot = 0; earlier && slot < slot_count(index, entry.to); ++slot) {
        const Growth before = earlier_growth[earlier->node_of(entry.from, slot)];
        Growth& now = growth[slots.node_of(entry.to, slot)];
        now = {now.rises || before.rises, now.falls || before.falls};
      }
    }

    const Components components(slots.graph, budget);
    for (NodeId node = 0; node < slots.graph.size() && (!stage.is_clock() || stage.is_endless()); ++node) {
      for (const Edge& edge : slots.graph.edges_from(node)) {
        if (components.of(node) != components.of(edge.target)) continue;
        growth[edge.target].rises |= (edge.label & SlotGraph::kAdds) != 0;
        growth[edge.target].falls |= (edge.label & SlotGraph::kSubtracts) != 0;
      }
    }
    spread_growth(slots.graph, growth);

    for (const Stage::End& end : stage.ends) {
      for (uint32_t slot = 0; slot < slot_count(index, end.node); ++slot) {
        at_ends[{index, end.node}].push_back(growth[slots.node_of(end.node, slot)]);
      }
    }
    earlier = std::move(slots);
    earlier_growth = std::move(growth);
  }
  return at_ends;
}

}  // namespace statesum
