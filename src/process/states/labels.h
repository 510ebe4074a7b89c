#pragma once

#include <vector>

#include "engine/graph.h"
#include "engine/state_table.h"
#include "process/states/state_codec.h"

namespace statesum {

// What an edge between two states carries.
struct Label {
  Value weight;

  // What each slot of the later state is, in the slots of the earlier. An end has no slots of its own: its
  // outcome is written in those of the state before it.
  std::vector<SlotInput> slots;

  bool is_option = false;  // of a decision
};

class Labels {
 public:
  explicit Labels(Store& store) : store_(store), ids_(store.budget()) {}

  LabelId intern(Value weight, const std::vector<SlotInput>& slots, bool is_option = false) {
    const bool is_last = last_ < labels_.size() && labels_[last_].weight == weight &&
                         labels_[last_].slots == slots && labels_[last_].is_option == is_option;
    return is_last ? last_ : last_ = find_or_add(weight, slots, is_option);
  }

  const Label& operator[](LabelId id) const { return labels_[id]; }
  size_t size() const { return labels_.size(); }

  std::vector<Quantity> weights() const;

 private:
  LabelId find_or_add(Value weight, const std::vector<SlotInput>& slots, bool is_option);
  void expect_plain_flow(const std::vector<SlotInput>& slots) const;

  Store& store_;
  StateTable ids_;
  std::vector<Label> labels_;
  std::vector<uint64_t> key_;
  LabelId last_ = 0;
};

}  // namespace statesum
