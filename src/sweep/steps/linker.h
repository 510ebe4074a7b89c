// Takes a connection's part of a state through one cell.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "sweep/steps/link_step.h"
#include "sweep/steps/packing.h"

namespace statesum::sweep {

// The count comes first, then the slots, and then any marks.
std::vector<Field> link_fields(const CountRule& rule, size_t slots, uint32_t first_word,
                               bool has_marks = false);

// The words that the step's state takes after the cell.
uint32_t words_after(const LinkStep& step);

class Linker {
 public:
  Linker(const LinkStep& step, Weightings& effects);

  // The state must stay as it is while `step` is called for it.
  void load(const uint64_t* state) {
    state_ = state;
    is_unpacked_ = false;
  }

  // Writes its words of the next state, which must be 0, and adds to the effect. False if the run is dropped.
  bool step(uint32_t choice, uint64_t* after, EffectId& effect);

 private:
  using Labels = std::array<uint8_t, kMostSlots + 2>;

  void unpack();
  uint32_t apply(const LinkStep::Case& each);
  uint32_t pack(uint64_t* after);
  uint32_t count_closed_groups();
  std::pair<uint32_t, uint32_t> pack_marks(uint64_t* after);
  bool is_cut_off(uint8_t terminal) const;
  bool may_be_accepted(uint32_t count, bool is_final) const;

  const LinkStep& step_;
  Weightings& effects_;

  std::vector<Field> fields_before_;
  std::vector<Field> fields_after_;

  uint32_t slots_;
  std::vector<uint8_t> leaving_;
  uint32_t most_accepted_ = CountRule::kNoCap;

  const uint64_t* state_ = nullptr;
  bool is_unpacked_ = false;
  uint32_t count_before_ = 0;

  Labels labels_{};   // by slot
  Labels marks_{};    // by slot
  Labels group_{};    // by label: the label that it has been joined to
  Labels renamed_{};  // by label: its number in the next state
  Labels identity_{};
};

}  // namespace statesum::sweep
