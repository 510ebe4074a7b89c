// Draws that give tokens; see program/values/tokens.h.
#pragma once

#include "process/steps/stepper.h"

namespace statesum {

struct TokenDraw {
  Draw draw;
  std::vector<uint64_t> counts;  // how many values each option stands for, or nothing if each is one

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
