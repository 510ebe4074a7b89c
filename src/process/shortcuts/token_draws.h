// Draws that give tokens; see program/values/tokens.h.
#pragma once

#include "process/steps/stepper.h"

namespace statesum {

// Its last option may stand for several values.
struct TokenDraw {
  Draw draw;
  uint64_t last_values = 1;

  void choose(Machine& machine, uint64_t option) const;
};

class TokenDraws : public Expansion {
 public:
  explicit TokenDraws(Stepper& stepper) : stepper_(stepper), machine_(stepper.machine()) {}

  // For the draw that the machine is at, if tokens can take the place of its values.
  std::optional<TokenDraw> with_tokens(const Draw& draw);

  bool branch(const Draw& draw) override;

 private:
  Stepper& stepper_;
  Machine& machine_;
  std::set<Site> unlike_draws_;  // whose options have been seen not to be a domain
};

}  // namespace statesum
