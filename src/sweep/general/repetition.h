// Lattices that differ only in how often some rows are repeated.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "engine/matrix.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

// The rows [first, first + rows).
struct Block {
  uint32_t first = 0;
  uint32_t rows = 1;
};

// A block near the middle of the first problem such that each later problem has the steps of the one before,
// with that block once more. The first must have it three times in a row already.
std::optional<Block> find_repeated_block(std::span<const Problem* const> problems, Budget& budget);

// The problem's matrices before the block, through it, and from its first row to the end. The
// middle ones have every state that any number of blocks leads to. Entries are labelled by effects.
struct Unrolled {
  Weightings effects;
  std::vector<Matrix> before;
  std::vector<Matrix> block;
  std::vector<Matrix> after;
};

Unrolled unroll(const Problem& problem, Block block, Budget& budget);

}  // namespace statesum::sweep
