// The shape of a lattice: its sides, wraps and holes, and where shapes fit on it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/budget.h"

namespace statesum {

// A position, or an offset between two.
struct Point {
  int64_t row = 0;
  int64_t col = 0;

  auto operator<=>(const Point&) const = default;
};

using Points = std::vector<Point>;

struct Geometry {
  int64_t rows = 0;
  int64_t cols = 0;
  bool wraps_rows = false;
  bool wraps_cols = false;
  std::vector<bool> holes;  // row by row; empty if there are none

  // At most INT64_MAX, which is past every limit on sizes.
  int64_t area() const { return rows > 0 && cols > INT64_MAX / rows ? INT64_MAX : rows * cols; }

  int64_t index_of(Point point) const { return point.row * cols + point.col; }
  Point point_at(int64_t index) const { return {index / cols, index % cols}; }

  // Of a position within the sides.
  bool is_hole(Point point) const { return !holes.empty() && holes[index_of(point)]; }

  // The cell at that offset, if there is one.
  std::optional<Point> shift(Point point, Point offset) const;

  // The cells at all the offsets, if they all exist.
  std::optional<Points> place(Point point, std::span<const Point> offsets) const;
};

// The same shape, moved so that its first cell in reading order is (0, 0).
Points anchored(Points shape);

// The distinct ways in which a tile may lie, each anchored and sorted. The picture has `#` for a cell.
std::vector<Points> orientations(std::string_view picture, bool rotate, bool reflect);

// A tile at a place.
struct Piece {
  uint32_t tile;
  Points cells;
};

// Every place where a tile fits without covering a cell twice: by tile, orientation and position.
std::vector<Piece> all_pieces(const Geometry& geometry, std::span<const std::vector<Points>> tiles,
                              Budget& budget);

}  // namespace statesum
