// Explores all that can follow a state before an instruction reads its luggage, or the run ends.
#pragma once

#include "chain/decisions/factored.h"
#include "process/states/state_codec.h"

namespace statesum {

struct ExploredTurn {
  // With the states merged that have the same edges. It is missing if they were too many or lay on a cycle,
  // or if they met anything that the plain exploration has to judge.
  std::optional<Turn> turn;

  std::vector<std::string> exits;  // as StateCodec writes them, with their tickets
  std::set<size_t> bags_read;      // at those
  uint64_t states = 0;             // that were expanded
};

// The state has no counters. The machine is left in some other one.
ExploredTurn explore_turn(Machine& machine, StateCodec& codec, std::string_view state, uint64_t most_states);

}  // namespace statesum
