// A draw of the kind `indifference` asks a question whose answer must not matter.
#pragma once

#include <string>
#include <vector>
#include "process/steps/stepper.h"

namespace statesum {

// The two answers lead to different states.
struct AnswerMatters {};

// It checks that, and then takes either.
class IndifferentDraws : public Expansion {
 public:
  explicit IndifferentDraws(Stepper& stepper) : stepper_(stepper), machine_(stepper.machine()) {}

  bool branch(const Draw& draw) override;

 private:
  struct Arrival {
    Stop stop;
    Value weight;
    Value outcome;
    std::string state;
    std::vector<SlotInput> slots;

    bool operator==(const Arrival&) const = default;
  };

  Arrival arrival_after(const Draw& draw, uint64_t option);

  Stepper& stepper_;
  Machine& machine_;
};

}  // namespace statesum
