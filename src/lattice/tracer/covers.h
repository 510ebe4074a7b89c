// A tiling as a grid: each cell chooses the piece that begins there, or none, and each is covered once.
#pragma once

#include "lattice/terms/trace.h"

namespace statesum::lattice {

struct Cover {
  Values conditions;  // one for each cell
  Values counts;      // of the pieces, by tile

  std::vector<std::vector<Piece>> pieces;  // by cell: those that its choices 1, 2... begin
};

// Sets the number of choices. `tiles` has the orientations of each tile. Throws Declined.
Cover trace_cover(Terms& terms, const Board& board, std::span<const std::vector<Points>> tiles);

}  // namespace statesum::lattice
