// Grids and tilings as values, and the views of a grid.
//
// A *shape* is the tuple (rows, cols, wraps rows, wraps columns, holes), where `holes` is empty or has a flag
// for each position. A grid holds its shape and a tuple with a value for each position, None at a hole.
// A tiling holds a tuple with the number of pieces of each tile, and their sum.
#pragma once

#include <vector>

#include "program/grids/geometry.h"
#include "program/values/store.h"

namespace statesum {

// A set of edges holds its shape and a tuple with 1 or 0 for each link, in the order of `edges_of`.
enum LatticeTag : uint32_t { kGridTag, kTilingTag, kEdgesTag };

Value shape_value(Store& store, const Geometry& geometry);
Geometry geometry_of(const Store& store, Value shape);

// `cells` leaves out the holes.
Value make_grid(Store& store, Value shape, ValueSpan cells);
Value make_tiling(Store& store, ValueSpan counts, Value total);

// From a sequence of (drow, dcol).
Points offsets_of(Store& store, Value offsets);
Value offsets_value(Store& store, const Points& offsets);

// The orientations of each tile, from a tuple of tuples of offsets.
std::vector<std::vector<Points>> tiles_of(Store& store, Value tiles);

// The offsets of `pairs`: each once, pointing down or to the right. An unbound value stands for ORTHOGONAL.
Points pair_offsets(Store& store, Value offsets);

// g[r] and g[r, c]
Value grid_item(Store& store, Value grid, Value index);

struct View {
  enum class Kind { cells, items, pairs, neighbors, windows, stencil, rows, cols };

  struct Item {
    Point anchor;  // the position that the offsets are counted from
    Value value;
  };

  Kind kind;
  Points offsets;
  size_t window_width = 0;
};

// `arguments` are those of the method, after the grid. One that was left out is unbound.
View describe_view(Store& store, View::Kind kind, ValueSpan arguments);

// The cells' values are only moved around, never looked at.
std::vector<View::Item> view_items(Store& store, Value grid, const View& view);

}  // namespace statesum
