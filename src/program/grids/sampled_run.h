// One sampled run, as text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "program/grids/geometry.h"
#include "program/values/store.h"

namespace statesum {

struct SampledRun {
  enum class Lattice { none, grid, tiling, edges, network };

  struct NamedLink {
    std::string from;
    std::string to;
    bool is_kept;
  };

  std::string outcome = "True";
  std::vector<std::string> draws;

  Lattice lattice = Lattice::none;
  std::vector<std::vector<std::optional<std::string>>> cells;  // by row, with nothing at a hole
  std::vector<uint32_t> tiles;                                 // by piece
  std::vector<std::pair<Point, Point>> edges;
  std::vector<NamedLink> links;

  // The values are in reading order, and leave out the holes.
  void set_grid(const Geometry& geometry, std::span<const std::string> values);

  // The pieces get their numbers in reading order.
  void set_tiling(const Geometry& geometry, std::vector<Piece> pieces);

  // With a flag for each link of `edges_of`.
  void set_edges(const Geometry& geometry, const std::vector<bool>& is_kept);

  // For `edges` or `subgraph`, from the draws that begin with those of its links. Gives their number.
  size_t read_links(Store& store, Value shape, ValueSpan drawn);
};

}  // namespace statesum
