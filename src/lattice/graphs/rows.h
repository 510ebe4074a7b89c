// Finds that the draws of a trace lie in rows, from the terms that read them, so that they can be swept.
#pragma once

#include "lattice/graphs/layout.h"

namespace statesum::lattice {

using Support = std::vector<int64_t>;  // the unknowns that a term reads, ascending

// Of the terms that read a few unknowns, and more than any one of their operands does.
std::vector<Support> small_supports(const Trace& trace);

// A rectangle in which the unknowns lie row by row, so that nearly all small terms read a small patch. It is
// only a good guess: any rectangle gives the right answer. Each unknown must have a law of its own.
std::optional<Layout> find_rows(Trace& trace, Measure measure);

}  // namespace statesum::lattice
