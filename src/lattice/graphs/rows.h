// Finds that the draws of a trace lie in rows, from the terms that read them, so that they can be swept.
#pragma once

#include "lattice/terms/trace.h"

namespace statesum::lattice {

// A rectangle in which the unknowns lie row by row, so that nearly all small terms read a small patch. It is
// only a good guess: any rectangle gives the right answer. Each unknown must have a law of its own.
std::optional<Board> find_rows(Trace& trace, bool counts_runs);

// Lets the terms be worked out into diagrams on that board. Gives each unknown's values, by choice.
std::vector<Values> lay_out(Trace& trace, const Board& board);

}  // namespace statesum::lattice
