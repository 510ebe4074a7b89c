// A total that a game only adds to until its very last step reads it, as a bonus at some threshold does.
//
// It rides on the edges as a counter. A state that reads it is expanded last, once for each value in its
// range, and every edge must then end the run.
#pragma once

#include "chain/decisions/factored.h"
#include "process/steps/stepper.h"

namespace statesum {

class LateTotal {
 public:
  // A wider range costs more as a row than its values are likely to as states.
  static constexpr size_t kWidestRange = 4096;

  LateTotal(Stepper& stepper, CounterId counter) : stepper_(stepper), counter_(counter) {}

  CounterId counter() const { return counter_; }

  // Writes the edges of the state with that total. `slots` are the state's, as on an edge to it. False unless
  // they all end the run, or if there is a fault: no run need have that total.
  bool expand(std::string_view state, const std::vector<SlotInput>& slots, int64_t total,
              Transitions& out) const;

  // For the edge from such a state to itself with a known total.
  LabelId label_for_reading(std::vector<SlotInput> slots) const;

  // By label. Nothing if some edge does more than add a whole number to it, or set it to one.
  std::optional<std::vector<Shift>> shifts() const;

 private:
  Stepper& stepper_;
  CounterId counter_;
};

}  // namespace statesum
