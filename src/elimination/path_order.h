// An order for a sweep over a hypergraph that keeps its frontier small: a path decomposition.
//
// A *net* is a set of items that belong together, as the links of one vertex do. It is on the frontier from
// its first item to its last. A beam search completes one net at a time, and widens while the sweep that it
// has found would take longer than the search. It is the same on every machine.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.h"

namespace statesum::elimination {

using Net = std::vector<uint32_t>;  // distinct items, ascending

// Gives all the numbers below `items`. Their own order is kept unless a better one is found.
std::vector<uint32_t> path_order(uint32_t items, std::vector<Net> nets, Budget& budget);

}  // namespace statesum::elimination
