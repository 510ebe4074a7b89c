#include "program/grids/geometry.h"

#include <algorithm>
#include <set>

namespace statesum {
namespace {

std::optional<int64_t> along(int64_t start, int64_t offset, int64_t side, bool wraps) {
  if (wraps) return ((start + offset % side) % side + side) % side;
  if (offset < -start || offset >= side - start) return std::nullopt;
  return start + offset;
}

Points cells_of(std::string_view picture) {
  Points cells;
  Point point;
  for (const char mark : picture) {
    if (mark == '#') cells.push_back(point);
    point = mark == '/' ? Point{point.row + 1, 0} : Point{point.row, point.col + 1};
  }
  return cells;
}

bool are_distinct(Points cells) {
  std::ranges::sort(cells);
  return std::ranges::adjacent_find(cells) == cells.end();
}

}  // namespace

std::optional<Point> Geometry::shift(Point point, Point offset) const {
  const std::optional<int64_t> row = along(point.row, offset.row, rows, wraps_rows);
  const std::optional<int64_t> col = along(point.col, offset.col, cols, wraps_cols);
  if (!row || !col || is_hole({*row, *col})) return std::nullopt;
  return Point{*row, *col};
}

std::optional<Points> Geometry::place(Point point, std::span<const Point> offsets) const {
  Points cells;
  for (const Point offset : offsets) {
    const std::optional<Point> cell = shift(point, offset);
    if (!cell) return std::nullopt;
    cells.push_back(*cell);
  }
  return cells;
}

Points anchored(Points shape) {
  const Point first = std::ranges::min(shape);
  for (Point& point : shape) point = {point.row - first.row, point.col - first.col};
  return shape;
}

std::vector<Points> orientations(std::string_view picture, bool rotate, bool reflect) {
  std::set<Points> found;
  const auto note = [&](const Points& cells) {
    Points shape = anchored(cells);
    std::ranges::sort(shape);
    found.insert(std::move(shape));
  };

  Points cells = cells_of(picture);
  for (int side = 0; side < (reflect ? 2 : 1); ++side) {
    for (int turn = 0; turn < 4; ++turn) {
      if (rotate || turn == 0) note(cells);
      for (Point& point : cells) point = {point.col, -point.row};
    }
    for (Point& point : cells) point.col = -point.col;
  }
  return {found.begin(), found.end()};
}

std::vector<Piece> all_pieces(const Geometry& geometry, std::span<const std::vector<Points>> tiles,
                              Budget& budget) {
  std::vector<Piece> pieces;
  for (uint32_t tile = 0; tile < tiles.size(); ++tile) {
    for (const Points& shape : tiles[tile]) {
      for (int64_t index = 0; index < geometry.area(); ++index) {
        budget.poll();
        std::optional<Points> cells = geometry.place(geometry.point_at(index), shape);
        if (cells && are_distinct(*cells)) pieces.push_back({tile, std::move(*cells)});
      }
    }
  }
  return pieces;
}

}  // namespace statesum
