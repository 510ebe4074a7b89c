// Models in which a player decides.
#pragma once

#include "process/explore/exploration.h"

namespace statesum {

struct BestPlay {
  Totals totals;
  std::vector<uint32_t> picks;  // by state
};

// Throws a Failure if the exploration has met a `decide` that the question or the model does not allow.
void check_decisions(Exploration& exploration, const Query& query);

// For a complete exploration. It gives nothing if a counter had to go back into the state first.
std::optional<BestPlay> play_best(Exploration& exploration, const Query& query, const Arithmetic& arithmetic);

std::string what_the_player_sees(Exploration& exploration);

// A table for each `decide`, with the states that best play can reach.
std::vector<Passage> describe_policy(Exploration& exploration, const std::vector<uint32_t>& picks);

}  // namespace statesum
