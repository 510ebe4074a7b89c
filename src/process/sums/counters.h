// How counters flow through an explored process.
#pragma once

#include <map>

#include "engine/stage.h"
#include "process/states/labels.h"
#include "program/undecided/linear.h"

namespace statesum {

using Stages = std::span<const Stage* const>;

class CounterFlow {
 public:
  CounterFlow(Store& store, const Labels& labels, Stages stages);

  Store& store() const { return store_; }
  const Labels& labels() const { return labels_; }
  Stages stages() const { return stages_; }

  // An end has the slots of the state before it, as far as its outcome uses them.
  uint32_t slot_count(size_t stage, NodeId node) const { return slot_counts_[stage][node]; }
  bool is_end(size_t stage, NodeId node) const { return is_end_[stage][node]; }

  // What each slot after an edge with this label is, in the slots before it.
  const std::vector<LinearForm>& forms(LabelId label) const { return forms_[label]; }

  // The counters on which some outcome depends, and their factors in it where those are the same everywhere.
  bool reaches_outcome(CounterId counter) const { return factors_.contains(counter); }
  std::optional<Value> factor(CounterId counter) const;

  // What an edge adds to the outcome. Every counter that it adds to must have a factor.
  Value reward(LabelId label) const;

  // A counter that some edge or outcome uses with another factor than the rest, or drops.
  std::optional<CounterId> find_uneven_counter() const;

  struct Growth {
    bool rises = false;
    bool falls = false;
  };

  // For each end with a counter in its outcome: which way cycles can push the counters there.
  std::map<std::pair<size_t, NodeId>, std::vector<Growth>> growth_at_ends(Budget& budget) const;

 private:
  void count_slots();
  void find_factors();
  bool set_factor(CounterId counter, std::optional<Value> factor);

  Store& store_;
  const Labels& labels_;
  Stages stages_;

  std::vector<std::vector<LinearForm>> forms_;
  std::vector<std::vector<uint32_t>> slot_counts_;
  std::vector<std::vector<bool>> is_end_;
  std::map<CounterId, std::optional<Value>> factors_;
};

// All the terms of the counters in a frozen outcome.
std::vector<LinearTerm> terms_of_outcome(const Store& store, Value outcome);

}  // namespace statesum
