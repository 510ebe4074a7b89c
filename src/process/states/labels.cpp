#include "process/states/labels.h"

#include <set>

#include "base/collections.h"
#include "program/undecided/linear.h"

namespace statesum {

LabelId Labels::find_or_add(Value weight, const std::vector<SlotInput>& slots, bool is_option) {
  key_.assign({weight.bits(), is_option ? 1U : 0U});
  for (const SlotInput& slot : slots) key_.insert(key_.end(), {slot.value.bits(), slot.counter});

  const LabelId id =
      ids_.intern({reinterpret_cast<const char*>(key_.data()), key_.size() * sizeof(uint64_t)});
  if (id == labels_.size()) {
    labels_.push_back({weight, slots, is_option});
    expect_plain_flow(slots);
  }
  return id;
}

// A counter may flow into one slot, with its sign kept or flipped. It then grows at most in step with the
// number of draws, so its moments converge wherever the chances do.
void Labels::expect_plain_flow(const std::vector<SlotInput>& slots) const {
  std::set<uint32_t> used;
  for (const SlotInput& slot : slots) {
    for (const LinearTerm& term : linear_form(store_, slot.value).terms) {
      const bool is_unit = term.coefficient == Value::small(1) || term.coefficient == Value::small(-1);
      if (!is_unit || !used.insert(term.slot).second) throw counter_is_read(term.counter);
    }
  }
}

std::vector<Quantity> Labels::weights() const {
  return mapped(labels_, [&](const Label& label) { return store_.to_quantity(label.weight); });
}

}  // namespace statesum
