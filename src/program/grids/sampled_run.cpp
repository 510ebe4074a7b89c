#include "program/grids/sampled_run.h"

#include <algorithm>

#include "base/collections.h"
#include "program/grids/links.h"
#include "program/grids/views.h"
#include "program/values/printing.h"

namespace statesum {

void SampledRun::set_grid(const Geometry& geometry, std::span<const std::string> values) {
  lattice = Lattice::grid;
  cells.assign(geometry.rows, std::vector<std::optional<std::string>>(geometry.cols));

  auto value = values.begin();
  for (int64_t index = 0; index < geometry.area(); ++index) {
    const Point point = geometry.point_at(index);
    if (!geometry.is_hole(point)) cells[point.row][point.col] = *value++;
  }
}

void SampledRun::set_tiling(const Geometry& geometry, std::vector<Piece> pieces) {
  lattice = Lattice::tiling;
  cells.assign(geometry.rows, std::vector<std::optional<std::string>>(geometry.cols));

  std::ranges::sort(pieces, {}, [](const Piece& piece) { return std::ranges::min(piece.cells); });
  for (const Piece& piece : pieces) {
    for (const Point point : piece.cells) cells[point.row][point.col] = std::to_string(tiles.size());
    tiles.push_back(piece.tile);
  }
}

void SampledRun::set_edges(const Geometry& geometry, const std::vector<bool>& is_kept) {
  set_grid(geometry, std::vector<std::string>(geometry.area()));
  lattice = Lattice::edges;

  const std::vector<Link> links = edges_of(geometry);
  for (size_t index = 0; index < links.size(); ++index) {
    if (is_kept[index]) edges.emplace_back(links[index].from, links[index].to);
  }
}

size_t SampledRun::read_links(Store& store, Value shape, ValueSpan drawn) {
  const Values ends = ends_of(store, shape);
  const std::vector<bool> is_kept =
      mapped(drawn.first(ends.size()), [](Value bit) { return bit.as_word() != 0; });
  if (!is_subgraph(store, shape)) {
    set_edges(geometry_of(store, shape), is_kept);
    return ends.size();
  }

  lattice = Lattice::network;
  for (const Value pair : ends) {
    const Values& vertices = store.items(pair);
    links.push_back({to_repr(store, vertices[0]), to_repr(store, vertices[1]), is_kept[links.size()]});
  }
  return ends.size();
}

}  // namespace statesum
