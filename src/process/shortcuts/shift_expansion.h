// Expands a state by a shift rule, or traces the machine on it to make one.
#pragma once

#include "process/shortcuts/shift_rules.h"
#include "process/steps/stepper.h"

namespace statesum {

class ShiftExpansion : public Expansion {
 public:
  explicit ShiftExpansion(Stepper& stepper) : stepper_(stepper), successors_(stepper.successors()) {}

  size_t expand(std::span<const std::string_view> states) override;

 private:
  bool expand_one(std::string_view state);
  void trace(std::string_view state, std::vector<ShiftTrace::Coordinate> coordinates);

  Stepper& stepper_;
  Successors& successors_;
  ShiftRules rules_;
  SplitState split_;
};

}  // namespace statesum
