#include "process/steps/successors.h"

#include "process/states/header.h"

namespace statesum {
namespace {

void append_word(Buffer<char>& bytes, uint64_t word) {
  std::memcpy(bytes.extend(sizeof word), &word, sizeof word);
}

}  // namespace

std::string Successors::state_now(bool with_counters) {
  Buffer<char> bytes;
  bytes.append(std::array{static_cast<char>(Place::open), static_cast<char>(kPlain)});
  codec_.encode(bytes, {.with_counters = with_counters});
  return {bytes.data(), bytes.size()};
}

void Successors::load(std::string_view state) {
  const size_t trailer = place_of(state) == Place::clock_entry ? sizeof(uint64_t) : 0;
  codec_.decode(state.substr(kHeaderSize, state.size() - kHeaderSize - trailer));
}

void Successors::write_state(std::optional<Place> place, unsigned char kind, Operand pinned) {
  if (follower != nullptr) follower->note_state();

  Buffer<char>& bytes = out_->bytes();
  const size_t start = bytes.size();
  bytes.extend(kHeaderSize);
  codec_.encode(bytes, {with_counters_, pinned});
  bytes[start] = static_cast<char>(place.value_or(codec_.met_clock() ? Place::clock_body : Place::open));
  bytes[start + 1] = static_cast<char>(kind);
}

void Successors::add_state(std::optional<Place> place, bool is_option) {
  write_state(place);
  add_edge(codec_.slots(), is_option);
}

void Successors::add_clock_entry(uint64_t passes, bool is_option) {
  write_state(Place::clock_entry);
  append_word(out_->bytes(), passes);
  add_edge(codec_.slots(), is_option);
}

void Successors::add_window(unsigned char kind, Operand score) {
  write_state(std::nullopt, kind, score);
  add_edge(codec_.slots(), false);
}

void Successors::add_end(Value outcome, bool is_option) {
  out_->bytes().push_back(static_cast<char>(Place::end));
  append_word(out_->bytes(), outcome.bits());
  add_edge({}, is_option);
}

void Successors::add_edge(const std::vector<SlotInput>& slots, bool is_option) {
  const LabelId label = labels_.intern(machine_.runtime().weight, slots, is_option);
  if (follower != nullptr) {
    follower->add_edge(label, is_option);
  } else if (is_option) {
    add_apart(label);
  } else {
    add_or_repeat(label);
  }
}

void Successors::merge_repeats() {
  LabelId& id = out_->label(out_->size() - 1);
  const Label label = labels_[id];
  id = labels_.intern(
      product_of(machine_.store(), label.weight, Value::small(std::exchange(repeats_, 0) + 1)), label.slots);
}

}  // namespace statesum
