// Ways to guess a good order of elimination. Each gives all the variables.
#pragma once

#include "base/budget.h"
#include "elimination/factor_graph.h"
#include "numbers/lottery.h"

namespace statesum::elimination {

using Order = std::vector<Variable>;

struct Greed {
  // It takes the variable that ties the fewest others together, and not the one that leaves the least table.
  bool by_fill = false;
  double noise = 0;  // the share by which a score may be off
  std::span<const Variable> prefix;
};

// Min-weight and min-fill, which suit trees and all that is near one.
Order greedy_order(const FactorGraph& graph, const Greed& greed, Dice& dice, Budget& budget);

// The order in which a sweep through the factors is done with the variables.
Order sweep_order(const FactorGraph& graph, std::span<const uint32_t> factors);

// Factors in the order of their last variables, which is that of the code.
std::vector<uint32_t> factors_by_last_variable(const FactorGraph& graph);

// Factors in an order that grows one region from the first, which suits lattices. It goes breadth first,
// or else always takes the factor that widens the frontier least.
std::vector<uint32_t> factors_by_growth(const FactorGraph& graph, uint32_t first, bool is_breadth_first,
                                        Budget& budget);

}  // namespace statesum::elimination
