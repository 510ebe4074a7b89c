// The links between the positions of a lattice, and what a model may say about them.
#pragma once

#include <cstdint>
#include <vector>

#include "program/grids/geometry.h"
#include "program/values/store.h"

namespace statesum {

struct Link {
  Point from;
  Point to;
  uint32_t offset;  // its index
};

// From each position in reading order, by each offset that leads to another. Holes are left out.
std::vector<Link> links_of(const Geometry& geometry, const Points& offsets);

// Those that `edges` keeps or leaves out: to the right, then down.
std::vector<Link> edges_of(const Geometry& geometry);

// A pair (row, col). It must lie within the sides, if the lattice has any cells.
Point position_of(Store& store, const Geometry& geometry, Value position);

// The positions, other than holes, that a position or the name of a side stands for.
Points positions_at(Store& store, const Geometry& geometry, Value target);

}  // namespace statesum
