#include "program/grids/links.h"

#include "base/collections.h"
#include "program/grids/views.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

constexpr size_t kEndsInShape = 5;
constexpr size_t kVerticesInShape = 6;

Points side_of(const Store& store, const Geometry& geometry, Value name) {
  const std::string_view side = store.text(name);
  const bool is_row = side == "top" || side == "bottom";
  if (!is_row && side != "left" && side != "right") {
    throw value_error(R"(a side is "top", "bottom", "left" or "right", not {})", brief(store, name));
  }

  const int64_t line = side == "bottom" ? geometry.rows - 1 : side == "right" ? geometry.cols - 1 : 0;
  Points points;
  for (int64_t index = 0; index < (is_row ? geometry.cols : geometry.rows); ++index) {
    points.push_back(is_row ? Point{line, index} : Point{index, line});
  }
  return points;
}

}  // namespace

std::vector<Link> links_of(const Geometry& geometry, const Points& offsets) {
  std::vector<Link> links;
  for (int64_t index = 0; index < geometry.area(); ++index) {
    const Point from = geometry.point_at(index);
    for (uint32_t offset = 0; offset < offsets.size() && !geometry.is_hole(from); ++offset) {
      if (const std::optional<Point> to = geometry.shift(from, offsets[offset]))
        links.push_back({from, *to, offset});
    }
  }
  return links;
}

std::vector<Link> edges_of(const Geometry& geometry) {
  return links_of(geometry, {{0, 1}, {1, 0}});
}

bool is_subgraph(const Store& store, Value shape) {
  return store.items(shape).size() > kEndsInShape;
}

std::vector<Link> edges_of(const Store& store, Value shape) {
  if (!is_subgraph(store, shape)) return edges_of(geometry_of(store, shape));
  return mapped(store.items(store.items(shape)[kEndsInShape]), [&](Value ends) {
    return Link{{0, store.items(ends)[0].as_word()}, {0, store.items(ends)[1].as_word()}};
  });
}

Value vertices_of(const Store& store, Value shape) {
  return is_subgraph(store, shape) ? store.items(shape)[kVerticesInShape] : Value::none();
}

Values ends_of(Store& store, Value shape) {
  if (is_subgraph(store, shape))
    return mapped(store.items(store.items(shape)[kEndsInShape]),
                  [&](Value ends) { return store.items(ends)[2]; });

  const auto position = [&](Point point) {
    return store.pair(Value::small(point.row), Value::small(point.col));
  };
  return mapped(edges_of(store, shape),
                [&](const Link& link) { return store.pair(position(link.from), position(link.to)); });
}

Point position_of(Store& store, const Geometry& geometry, Value position) {
  if (!(position.is(Type::tuple) || position.is(Type::list)) || store.items(position).size() != 2) {
    throw type_error("a position is a pair (row, col), not {}", described(store, position));
  }

  const Values& parts = store.items(position);
  const Point point = {expect_word(store, parts[0], "a row"), expect_word(store, parts[1], "a column")};
  const bool is_within =
      0 <= point.row && point.row < geometry.rows && 0 <= point.col && point.col < geometry.cols;
  if (!is_within && geometry.area() > 0) {
    throw raised("IndexError", "the position {} is not on the lattice", brief(store, position))
        .with_help(
            fmt::format("positions run from (0, 0) to ({}, {})", geometry.rows - 1, geometry.cols - 1));
  }
  return point;
}

Points positions_at(Store& store, const Geometry& geometry, Value target) {
  Points points = target.is(Type::string) ? side_of(store, geometry, target)
                                          : Points{position_of(store, geometry, target)};
  std::erase_if(points, [&](Point point) { return geometry.area() == 0 || geometry.is_hole(point); });
  return points;
}

}  // namespace statesum
