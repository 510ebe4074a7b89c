// Gives each unknown of a trace a cell of a board, so that the terms can be worked out into diagrams and
// swept.
#pragma once

#include "lattice/terms/trace.h"
#include "program/operations/draw.h"

namespace statesum::lattice {

constexpr size_t kMostChoicesInLayout = 64;

// Any layout gives the right answer.
struct Layout {
  Board board;
  std::vector<uint32_t> cells;  // by unknown
  Span span;                    // of the draws that give it its shape
};

// Whether it is always drawn, with the same weights, and these need no factor where runs are counted.
bool has_own_law(const Store& store, const Trace::Unknown& unknown, Measure measure);

// Gives each unknown's values, by choice. Throws Declined, but only for an unknown without a law of its own.
std::vector<Values> lay_out(Trace& trace, const Layout& layout, Measure measure);

}  // namespace statesum::lattice
