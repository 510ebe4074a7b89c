#include "program/grids/views.h"

#include <algorithm>
#include <set>

#include "base/collections.h"
#include "program/containers/indexing.h"
#include "program/containers/sequences.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

// Differences of two offsets must not overflow.
constexpr int64_t kLargestCellOffset = int64_t{1} << 60;

Points given_or_orthogonal(Store& store, Value offsets) {
  return offsets.is_bound() ? offsets_of(store, offsets) : Points{{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
}

// Each offset once, pointing down or to the right.
Points forward(const Points& offsets) {
  std::set<Point> distinct;
  for (const Point offset : offsets) distinct.insert(std::max(offset, Point{-offset.row, -offset.col}));
  return {distinct.begin(), distinct.end()};
}

View window_view(Store& store, Value height_value, Value width_value) {
  const int64_t height = expect_word(store, height_value, "a window's height");
  const int64_t width = expect_word(store, width_value, "a window's width");
  if (height < 1 || width < 1) throw value_error("a window of {} by {} has no cells", height, width);
  store.expect_items(static_cast<double>(height) * static_cast<double>(width));

  View view{View::Kind::windows, {}, static_cast<size_t>(width)};
  for (int64_t index = 0; index < height * width; ++index)
    view.offsets.push_back({index / width, index % width});
  return view;
}

int64_t line_index(Store& store, Value index, int64_t size, std::string_view what) {
  const int64_t position = expect_word(store, index, "an index");
  if (position < -size || position >= size) {
    throw raised("IndexError", "index {} is out of range: the grid has {} {}{}", brief(store, index), size,
                 what, size == 1 ? "" : "s");
  }
  return position < 0 ? position + size : position;
}

class Viewer {
 public:
  Viewer(Store& store, Value grid, const View& view)
      : store_(store),
        view_(view),
        geometry_(geometry_of(store, store.items(grid)[0])),
        cells_(store.items(store.items(grid)[1])) {}

  std::vector<View::Item> items() && {
    if (view_.kind == View::Kind::rows) {
      add_lines(geometry_.rows, {1, 0}, geometry_.cols);
    } else if (view_.kind == View::Kind::cols) {
      add_lines(geometry_.cols, {0, 1}, geometry_.rows);
    } else {
      for (int64_t index = 0; index < geometry_.area(); ++index) {
        store_.budget().poll();
        if (const Point point = geometry_.point_at(index); !geometry_.is_hole(point)) add_items_at(point);
      }
    }
    return std::move(items_);
  }

 private:
  Value at(Point point) const { return cells_[geometry_.index_of(point)]; }

  void add_lines(int64_t count, Point across, int64_t length) {
    store_.expect_items(static_cast<double>(count));
    for (int64_t line = 0; line < count; ++line) {
      const Point start{line * across.row, line * across.col};
      Values values(length);
      for (int64_t i = 0; i < length; ++i)
        values[i] = at({start.row + i * across.col, start.col + i * across.row});
      items_.push_back({start, store_.tuple(values)});
    }
  }

  Values values_around(Point point) const {
    Values values;
    for (const Point offset : view_.offsets) {
      if (const std::optional<Point> cell = geometry_.shift(point, offset)) values.push_back(at(*cell));
    }
    return values;
  }

  Value in_rows(ValueSpan values) {
    Values rows;
    for (; !values.empty(); values = values.subspan(view_.window_width)) {
      rows.push_back(store_.tuple(values.first(view_.window_width)));
    }
    return store_.tuple(rows);
  }

  void add_items_at(Point point) {
    const auto add = [&](Value value) { items_.push_back({point, value}); };
    const Values around = values_around(point);
    switch (view_.kind) {
      case View::Kind::cells:
        add(at(point));
        break;
      case View::Kind::items:
        add(store_.pair(store_.pair(Value::small(point.row), Value::small(point.col)), at(point)));
        break;
      case View::Kind::pairs:
        for (const Value other : around) add(store_.pair(at(point), other));
        break;
      case View::Kind::neighbors:
        add(store_.pair(at(point), store_.tuple(around)));
        break;
      default:
        if (around.size() < view_.offsets.size()) break;
        add(view_.kind == View::Kind::windows ? in_rows(around) : store_.tuple(around));
    }
  }

  Store& store_;
  const View& view_;
  Geometry geometry_;
  const Values& cells_;
  std::vector<View::Item> items_;
};

}  // namespace

Value shape_value(Store& store, const Geometry& geometry) {
  const Values holes = mapped(geometry.holes, [](bool is_hole) { return Value::boolean(is_hole); });
  return store.tuple(std::array{Value::small(geometry.rows), Value::small(geometry.cols),
                                Value::boolean(geometry.wraps_rows), Value::boolean(geometry.wraps_cols),
                                store.tuple(holes)});
}

Geometry geometry_of(const Store& store, Value shape) {
  const Values& parts = store.items(shape);
  Geometry geometry{parts[0].as_word(), parts[1].as_word(), parts[2].as_word() != 0, parts[3].as_word() != 0};
  for (const Value is_hole : store.items(parts[4])) geometry.holes.push_back(is_hole.as_word() != 0);
  return geometry;
}

Value make_grid(Store& store, Value shape, ValueSpan cells) {
  const Geometry geometry = geometry_of(store, shape);
  Values values(geometry.area(), Value::none());
  auto cell = cells.begin();
  for (int64_t index = 0; index < geometry.area(); ++index) {
    if (!geometry.is_hole(geometry.point_at(index))) values[index] = *cell++;
  }
  return store.immutable(Type::lattice, std::array{shape, store.tuple(values)}, kGridTag);
}

Value make_tiling(Store& store, ValueSpan counts, Value total) {
  return store.immutable(Type::lattice, std::array{store.tuple(counts), total}, kTilingTag);
}

Points offsets_of(Store& store, Value offsets) {
  Points points;
  for (const Value offset : elements(store, offsets)) {
    if (!(offset.is(Type::tuple) || offset.is(Type::list)) || store.items(offset).size() != 2) {
      throw type_error("an offset is a pair (drow, dcol), not {}", described(store, offset))
          .with_help("give a list of them, as in [(0, 1), (1, 0)]");
    }
    const auto part = [&](size_t index) {
      const int64_t distance = expect_word(store, store.items(offset)[index], "an offset");
      if (std::abs(distance) > kLargestCellOffset) throw too_large("an offset is above 2**60");
      return distance;
    };
    points.push_back({part(0), part(1)});
  }
  return points;
}

Value offsets_value(Store& store, const Points& offsets) {
  const auto as_pair = [&](Point offset) {
    return store.pair(Value::small(offset.row), Value::small(offset.col));
  };
  return store.tuple(mapped(offsets, as_pair));
}

std::vector<std::vector<Points>> tiles_of(Store& store, Value tiles) {
  return mapped(store.items(tiles), [&](Value tile) {
    return mapped(store.items(tile), [&](Value shape) { return offsets_of(store, shape); });
  });
}

Points pair_offsets(Store& store, Value offsets) {
  return forward(given_or_orthogonal(store, offsets));
}

Value grid_item(Store& store, Value grid, Value index) {
  if (store.object(grid).tag != kGridTag) {
    throw type_error("only a grid has cells to index").with_help("a tiling and a set of edges have count()");
  }
  const Values& shape = store.items(store.items(grid)[0]);
  const int64_t rows = shape[0].as_word();
  const int64_t cols = shape[1].as_word();
  const ValueSpan cells = store.items(store.items(grid)[1]);
  const auto row_at = [&](Value row) {
    return cells.subspan(line_index(store, row, rows, "row") * cols, cols);
  };

  if (!index.is(Type::tuple)) return store.tuple(row_at(index));
  const Values& position = store.items(index);
  if (position.size() != 2) throw type_error("a position is a pair (row, col), not {}", brief(store, index));
  if (position[1].is(Type::slice)) return get_item(store, store.tuple(row_at(position[0])), position[1]);
  const ValueSpan row = row_at(position[0]);
  return row[line_index(store, position[1], cols, "column")];
}

View describe_view(Store& store, View::Kind kind, ValueSpan arguments) {
  switch (kind) {
    case View::Kind::pairs:
      return {kind, pair_offsets(store, arguments[0])};
    case View::Kind::neighbors:
      return {kind, given_or_orthogonal(store, arguments[0])};
    case View::Kind::windows:
      return window_view(store, arguments[0], arguments[1]);
    case View::Kind::stencil: {
      const Points offsets = given_or_orthogonal(store, arguments[0]);
      if (offsets.empty()) throw value_error("a stencil needs at least one offset");
      return {kind, anchored(offsets)};
    }
    default:
      return {kind};
  }
}

std::vector<View::Item> view_items(Store& store, Value grid, const View& view) {
  return Viewer(store, grid, view).items();
}

}  // namespace statesum
