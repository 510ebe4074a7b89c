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

// The shape of a `subgraph` is that of one row with a position for each vertex. Two tuples follow: one with
// (the column of u, that of v, (u, v)) for each link, and one with the vertices.
bool is_subgraph(const Store& store, Value shape);
Value vertices_of(const Store& store, Value shape);  // None for a lattice

// Those that are kept or left out. On a lattice they lead from each position to the right, and then down.
std::vector<Link> edges_of(const Geometry& geometry);
std::vector<Link> edges_of(const Store& store, Value shape);

// For each of those, the pair of its ends as the model knows them: vertices, or else positions.
Values ends_of(Store& store, Value shape);

// A pair (row, col). It must lie within the sides, if the lattice has any cells.
Point position_of(Store& store, const Geometry& geometry, Value position);

// The positions, other than holes, that a position or the name of a side stands for.
Points positions_at(Store& store, const Geometry& geometry, Value target);

}  // namespace statesum
