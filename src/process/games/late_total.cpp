#include "process/games/late_total.h"

#include "base/collections.h"
#include "program/undecided/linear.h"

namespace statesum {

bool LateTotal::expand(std::string_view state, const std::vector<SlotInput>& slots, int64_t total,
                       Transitions& out) const {
  const Values given = mapped(
      slots, [&](const SlotInput& slot) { return slot.counter == counter_ ? Value::small(total) : Value(); });
  Successors& successors = stepper_.successors();
  out.clear();
  successors.begin_batch(out);
  successors.codec().decode(body_of(state), given);
  try {
    stepper_.expand_loaded(state);
  } catch (const Failure& failure) {
    if (failure.kind() != Failure::Kind::fault) throw;
    return false;
  }
  successors.finish_state();
  return std::ranges::all_of(std::views::iota(size_t{0}, out.size()),
                             [&](size_t edge) { return place_of(out.successor(edge)) == Place::end; });
}

LabelId LateTotal::label_for_reading(std::vector<SlotInput> slots) const {
  for (uint32_t slot = 0; slot < slots.size(); ++slot) {
    const CounterId counter = slots[slot].counter;
    slots[slot].value = counter == counter_ ? kZero : slot_value(stepper_.machine().store(), slot, counter);
  }
  return stepper_.successors().labels().intern(kOne, slots);
}

std::optional<std::vector<Shift>> LateTotal::shifts() const {
  constexpr int64_t kLargestStep = int64_t{1} << 30;  // so that no sum of them overflows
  const Labels& labels = stepper_.successors().labels();
  std::vector<Shift> shifts(labels.size());
  for (LabelId label = 0; label < labels.size(); ++label) {
    if (std::ranges::count(labels[label].slots, counter_, &SlotInput::counter) > 1) return std::nullopt;
    for (const SlotInput& slot : labels[label].slots) {
      const LinearForm form = linear_form(stepper_.machine().store(), slot.value);
      const bool keeps = std::ranges::count(form.terms, counter_, &LinearTerm::counter) > 0;
      if (slot.counter != counter_ && !keeps) continue;
      if (slot.counter != counter_ || form.terms.size() != (keeps ? 1 : 0) ||
          (keeps && form.terms[0].coefficient != kOne) || !form.constant.is_small() ||
          std::abs(form.constant.as_small()) > kLargestStep)
        return std::nullopt;
      shifts[label] = {keeps, form.constant.as_small()};
    }
  }
  return shifts;
}

}  // namespace statesum
