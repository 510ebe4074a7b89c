// Decides which long loops become the engine's clocks; see engine/source.h.
#pragma once

#include <set>

#include "program/machine/machine.h"

namespace statesum {

class Clocks {
 public:
  Clocks(Machine& machine, bool is_allowed) : machine_(machine), is_allowed_(is_allowed) {}

  // For a machine that has stopped at a long loop. It throws WrongGuess if a clock around it is the worse
  // one.
  bool suits_loop() const;

  // Makes that loop a clock, and gives its number of passes.
  uint64_t start();

  const std::set<Site>& sites() const { return sites_; }
  uint64_t longest() const { return longest_; }

 private:
  Machine& machine_;
  bool is_allowed_;
  std::set<Site> sites_;
  uint64_t last_passes_ = 0;
  uint64_t longest_ = 0;
};

}  // namespace statesum
