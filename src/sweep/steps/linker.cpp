#include "sweep/steps/linker.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstring>
#include <numeric>
#include <tuple>

namespace statesum::sweep {
namespace {

using Count = Network::Count;

// Copying this many bytes takes two instructions, and covers the labels of any frontier but a very wide one.
constexpr size_t kQuickBytes = 32;

bool has_marks(const LinkStep& step) {
  return step.count == Count::marked_groups;
}

}  // namespace

std::vector<Field> link_fields(const CountRule& rule, size_t slots, uint32_t first_word, bool has_marks) {
  Packer packer;
  std::vector<Field> fields = {packer.take(rule.cap == CountRule::kNoCap ? 0 : std::bit_width(rule.cap))};
  for (size_t slot = 0; slot < slots; ++slot) fields.push_back(packer.take(std::bit_width(slot + 1)));
  for (size_t slot = 0; has_marks && slot < slots; ++slot) fields.push_back(packer.take(1));
  for (Field& field : fields) field.word += first_word;
  return fields;
}

uint32_t words_after(const LinkStep& step) {
  return step.is_last ? 0 : link_fields(step.rule, step.kept.size(), 0, has_marks(step)).back().word + 1;
}

Linker::Linker(const LinkStep& step, Weightings& effects)
    : step_(step),
      effects_(effects),
      fields_before_(link_fields(step.rule, step.slots_before, step.word_before, has_marks(step))),
      fields_after_(link_fields(step.rule, step.kept.size(), step.word_after, has_marks(step))),
      slots_(step.slots_before + step.cases[0].entering.size()) {
  std::ranges::copy(step.marks, marks_.begin() + step.slots_before);
  std::iota(identity_.begin(), identity_.end(), 0);
  std::ranges::set_difference(std::span(identity_).first(slots_), step.kept, std::back_inserter(leaving_));

  const std::vector<bool>& accepted = step.rule.accepted;
  if (accepted.empty() || accepted.back()) return;
  most_accepted_ = accepted.size() - 1;
  while (most_accepted_ > 0 && !accepted[most_accepted_]) --most_accepted_;
}

void Linker::unpack() {
  is_unpacked_ = true;
  if (step_.is_first) return;

  const uint64_t* state = state_;
  const Field* fields = fields_before_.data();
  count_before_ = fields[0].get(state);
  for (uint32_t slot = 0, end = step_.slots_before; slot < end; ++slot)
    labels_[slot] = fields[slot + 1].get(state);
  for (uint32_t slot = 0, end = step_.slots_before; has_marks(step_) && slot < end; ++slot)
    marks_[slot] = fields[end + slot + 1].get(state);
}

// Gives the number of joins within one group.
uint32_t Linker::apply(const LinkStep::Case& each) {
  std::memcpy(group_.data(), identity_.data(), kQuickBytes);
  std::memset(renamed_.data(), 0, kQuickBytes);
  if (slots_ >= kQuickBytes) {
    group_ = identity_;
    renamed_ = {};
  }

  for (uint32_t slot = step_.slots_before; slot < slots_; ++slot) {
    labels_[slot] = each.entering[slot - step_.slots_before] * (slot + 1);
  }

  uint32_t cycles = 0;
  for (size_t index = 0; index < each.joins.size(); ++index) {
    const uint8_t a = group_[labels_[each.joins[index].a]];
    const uint8_t b = group_[labels_[each.joins[index].b]];
    if (a == 0 || b == 0) continue;
    if (a == b) ++cycles;

    // Only the labels at the ends of these joins can have been joined to `b`.
    for (size_t earlier = 0; earlier <= index; ++earlier) {
      for (const uint8_t slot : {each.joins[earlier].a, each.joins[earlier].b}) {
        if (group_[labels_[slot]] == b) group_[labels_[slot]] = a;
      }
    }
  }
  return cycles;
}

// Gives the number of groups that go on.
uint32_t Linker::pack(uint64_t* after) {
  const Field* field = fields_after_.data();
  uint32_t groups = 0;
  uint32_t word_index = field->word;
  uint64_t word = 0;

  for (const uint8_t slot : step_.kept) {
    const uint8_t group = group_[labels_[slot]];
    const uint32_t known = renamed_[group];
    const uint32_t is_new = static_cast<uint32_t>(known == 0) & static_cast<uint32_t>(group != 0);
    groups += is_new;
    const uint64_t label = known + is_new * groups;
    renamed_[group] = label;

    if ((++field)->word != word_index) after[word_index++] = std::exchange(word, 0);
    word |= label << field->shift;
  }

  if (!step_.is_last) after[word_index] = word;
  return groups;
}

// After `pack`.
uint32_t Linker::count_closed_groups() {
  uint32_t closed = 0;
  for (const uint8_t slot : leaving_) {
    const uint8_t group = group_[labels_[slot]];
    if (group != 0 && std::exchange(renamed_[group], 1) == 0) ++closed;
  }
  return closed;
}

// After `pack`. Gives the number of marked groups that end here, and 1 if any goes on.
std::pair<uint32_t, uint32_t> Linker::pack_marks(uint64_t* after) {
  std::bitset<kMostSlots + 2> is_marked;  // by label
  uint32_t closed = 0;
  for (uint32_t slot = 0; slot < slots_; ++slot) {
    const uint8_t group = group_[labels_[slot]];
    if (marks_[slot] == 0 || group == 0 || is_marked[group]) continue;
    is_marked[group] = true;
    closed += renamed_[group] == 0 ? 1 : 0;
  }

  const Field* field = fields_after_.data() + 1 + step_.kept.size();
  for (const uint8_t slot : step_.kept) (field++)->set(after, is_marked[group_[labels_[slot]]] ? 1 : 0);
  return {closed, is_marked.count() > closed ? 1 : 0};
}

bool Linker::is_cut_off(uint8_t terminal) const {
  const auto is_with_it = [&](uint8_t slot) {
    return slot != terminal && group_[labels_[slot]] == group_[labels_[terminal]];
  };
  return step_.is_complete[terminal] != 0 && std::ranges::none_of(step_.kept, is_with_it);
}

bool Linker::may_be_accepted(uint32_t count, bool is_final) const {
  if (step_.rule.accepted.empty()) return true;
  return is_final ? step_.rule.accepted[count] : count <= most_accepted_;
}

bool Linker::step(uint32_t choice, uint64_t* after, EffectId& effect) {
  if (!is_unpacked_) unpack();
  const uint32_t cycles = apply(step_.cases[choice]);

  uint32_t ticks = 0;
  uint32_t ticks_to_come = 0;
  bool is_settled = false;

  if (step_.count == Count::contact) {
    // Once the answer is known, all labels stay 0.
    const bool is_open = labels_[0] != 0;
    ticks = is_open && group_[labels_[0]] == group_[labels_[1]] ? 1 : 0;
    is_settled = !is_open || ticks == 1 || is_cut_off(0) || is_cut_off(1);
    if (!is_settled) pack(after);
  } else if (step_.count == Count::groups) {
    ticks_to_come = std::min(pack(after), 1U);
    ticks = count_closed_groups();
  } else if (has_marks(step_)) {
    pack(after);
    std::tie(ticks, ticks_to_come) = pack_marks(after);
  } else {
    ticks = cycles;
    if (count_before_ + ticks > most_accepted_) return false;
    pack(after);
  }

  const uint32_t count = std::min(count_before_ + ticks, step_.rule.cap);
  if (!may_be_accepted(count + ticks_to_come, is_settled || step_.is_last)) return false;

  if (step_.rule.cap != CountRule::kNoCap && !step_.is_last) fields_after_[0].set(after, count);
  for (uint32_t each = count_before_; each < count; ++each)
    effect = effects_.combine(effect, step_.rule.tick);
  return true;
}

}  // namespace statesum::sweep
