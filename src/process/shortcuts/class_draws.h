// Draws a class of values in place of a value; see program/cards/classes.h.
#pragma once

#include <set>

#include "process/steps/stepper.h"

namespace statesum {

class ClassDraws : public Expansion {
 public:
  explicit ClassDraws(Stepper& stepper) : stepper_(stepper), machine_(stepper.machine()) {}

  bool branch(const Draw& draw) override;

 private:
  Site dealer() const;
  Values options_of(const Draw& draw) const;

  Stepper& stepper_;
  Machine& machine_;
  std::set<Site> plain_dealers_;  // whose values have all been told apart
};

}  // namespace statesum
