// Orders a circuit's operations for the cache, by cutting its half of the frontier into further parts.
//
// A run of cells mixes only those states that agree on the rest of the frontier. So the operations for a few
// cells, a *stage*, fall into many independent blocks. Taken a block at a time, they stay in the first-level
// cache, and all the slots are crossed once for each stage instead of once for each cell.
#pragma once

#include <span>
#include <vector>

#include "sweep/circuits/circuit.h"

namespace statesum::sweep {

// The operations are on values, each written once and numbered below `values`. `cell_ends` says where those
// of each cell end. A stage ends once a block reads more than `block_size` values from earlier stages.
void order_in_stages(std::vector<Circuit::Operation>& operations, std::span<const uint32_t> cell_ends,
                     uint32_t values, uint32_t block_size);

}  // namespace statesum::sweep
