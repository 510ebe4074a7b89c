// The shape of a sampled lattice, for the terminal and for SVG alike.
#pragma once

#include <string>
#include <vector>

#include "statesum/statesum.h"

namespace statesum::report {

// A straight line to the right or downwards, measured in half cells: corners are even, and centers odd.
struct Stroke {
  size_t row = 0;
  size_t col = 0;
  bool downwards = false;
  size_t length = 2;
};

// The walls between a tiling's pieces, or the edges that are kept. Where a piece crosses a wrap the wall is
// open, and an edge that does so is a stub on either side.
std::vector<Stroke> strokes_of(const Sample& sample);

bool has_cells(const Sample& sample);

// The index of the tile that covers a cell of a tiling.
size_t tile_at(const Sample& sample, size_t row, size_t col);

// The values in all the grids, sorted, so that each keeps its color in every sample.
std::vector<std::string> grid_values(const std::vector<Sample>& samples);

// Numbers come first and in order, then the rest by their text.
void sort_values(std::vector<std::string>& values);

// A string without its quotes, and anything else as it is.
std::string unquoted(const std::string& value);

}  // namespace statesum::report
