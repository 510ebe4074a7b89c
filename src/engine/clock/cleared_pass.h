// A pass whose denominators are cleared, so that it multiplies whole numbers by single words.
#pragma once

#include <optional>

#include "engine/clock/pass_plan.h"

namespace statesum {

// At time t a row's weight is a whole number over `per_pass^t` times the row's own denominator.
struct ClearedPass {
  uint64_t per_pass = 1;
  uint64_t least_per_pass = UINT64_MAX;  // the least denominator above 1 with which weight enters a head
  std::vector<uint64_t> denominators;    // by row; a head's is 1
  std::vector<uint64_t> factors;         // beside the plan's sources

  // No number is more than this many bits longer than the longest of the pass before. It is below 64.
  int gain_bits = 0;
};

// The weights must be exact. Gives nothing if any of the numbers above outgrows a word.
std::optional<ClearedPass> clear_denominators(const PassPlan& plan, std::span<const Quantity> weights);

}  // namespace statesum
