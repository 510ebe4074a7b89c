// Runs that are drawn by their weight: one sweep forwards, and then a walk back along it.
#pragma once

#include <span>
#include <vector>

#include "base/budget.h"
#include "numbers/arithmetic.h"
#include "numbers/lottery.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

// For each of the dice, the choice of each cell. It is empty if every run is dropped. The weights are those
// of `weigh_choices`. The arithmetic is bounded; throws PrecisionLost if it cannot tell where the dice fall.
std::vector<std::vector<uint32_t>> sample_choices(Problem problem, const std::vector<Quantity>& by_tally,
                                                  std::span<Dice> dice, const Arithmetic& arithmetic,
                                                  Budget& budget);

}  // namespace statesum::sweep
