// Leaves a wide draw of integers undecided; see program/cards/intervals.h.
#pragma once

#include "process/steps/stepper.h"

namespace statesum {

class IntervalDraws : public Expansion {
 public:
  explicit IntervalDraws(Stepper& stepper) : stepper_(stepper), machine_(stepper.machine()) {}

  bool branch(const Draw& draw) override;

 private:
  Stepper& stepper_;
  Machine& machine_;
};

}  // namespace statesum
