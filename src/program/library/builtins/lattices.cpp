// Grids and tilings, for the machine that draws every cell. See prelude/statesum.py, and lattice/ for the
// sweep.
#include <algorithm>
#include <map>

#include "program/containers/indexing.h"
#include "program/containers/sequences.h"
#include "program/grids/views.h"
#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/operations/draw_log.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

int64_t side_argument(const Call& call, size_t index, std::string_view what) {
  const int64_t side = expect_word(call.store, call[index], fmt::format("the number of {}", what));
  if (side < 0)
    throw value_error("a lattice cannot have a negative number of {}: {}", what,
                      brief(call.store, call[index]));
  if (call[index].is(Type::big_integer))
    throw too_large(fmt::format("a lattice has more than 2**62 {}", what));
  return side;
}

Value shape(const Call& call) {
  const std::string_view wrap = call[2].is(Type::string) ? call.store.text(call[2]) : "";
  if (call.has(2) && wrap != "rows" && wrap != "cols" && wrap != "both") {
    throw value_error(R"(wrap is "rows", "cols", "both" or None, not {})", brief(call.store, call[2]));
  }
  return shape_value(call.store, {side_argument(call, 0, "rows"), side_argument(call, 1, "columns"),
                                  wrap == "rows" || wrap == "both", wrap == "cols" || wrap == "both"});
}

Geometry listed_geometry(const Call& call) {
  Geometry geometry = geometry_of(call.store, call[0]);
  call.store.expect_items(static_cast<double>(geometry.rows) * static_cast<double>(geometry.cols));
  return geometry;
}

Value area(const Call& call) {
  return Value::small(listed_geometry(call).area());
}

Value cell_count(const Call& call) {
  const Geometry geometry = listed_geometry(call);
  return Value::small(geometry.area() - std::ranges::count(geometry.holes, true));
}

template <LatticeTag kTag>
Value announce(const Call& call) {
  return logged(call.runtime, call.store.immutable(Type::lattice, call.arguments, kTag));
}

Value draw_cell(const Call& call) {
  if (call.has(1)) return call.runtime.defer("random._weighted", call.arguments);
  return call.runtime.defer("random._any_of", call.arguments.first(1));
}

std::string_view picture_of(const Store& store, Value tile) {
  const std::string_view picture = tile.is(Type::string) ? store.text(tile) : "";
  if (picture.find('#') == picture.npos || picture.find_first_not_of("#./") != picture.npos) {
    throw value_error("{} is no tile", described(store, tile))
        .with_help(R"(draw it with # for a cell, . for a gap and / between rows, as in "##/#.")");
  }
  return picture;
}

Value parse_tiles(const Call& call) {
  Store& store = call.store;
  if (call[0].is(Type::string))
    throw type_error("the tiles are a list of pictures, as in [{}]", brief(store, call[0]));

  std::map<Points, Value> owners;
  Values tiles;
  for (const Value tile : elements(store, call[0])) {
    Values shapes;
    for (const Points& cells :
         orientations(picture_of(store, tile), call[1].as_word() != 0, call[2].as_word() != 0)) {
      if (const auto [owner, is_new] = owners.emplace(cells, tile); !is_new) {
        throw value_error("the tiles {} and {} can take the same shape", brief(store, owner->second),
                          brief(store, tile))
            .with_help("list each tile once, or pass rotate=False or reflect=False");
      }
      shapes.push_back(offsets_value(store, cells));
    }
    tiles.push_back(store.tuple(shapes));
  }
  return store.tuple(tiles);
}

// The covered positions with a piece of that shape added, if it fits. Each position is a bit.
std::optional<Integer> with_piece(const Geometry& geometry, Integer covered, Point anchor,
                                  const Points& shape) {
  const std::optional<Points> cells = geometry.place(anchor, shape);
  if (!cells) return std::nullopt;
  for (const Point cell : *cells) {
    if (mpz_tstbit(covered.get_mpz_t(), geometry.index_of(cell)) != 0) return std::nullopt;
    mpz_setbit(covered.get_mpz_t(), geometry.index_of(cell));
  }
  return covered;
}

// Draws (tile, covered) for a piece over the first free cell, each with weight 1. Gives None if none is free.
Value draw_piece(const Call& call) {
  Store& store = call.store;
  const Geometry geometry = listed_geometry(call);
  const Integer covered = store.to_integer(call[2]);

  int64_t free = 0;
  while (free < geometry.area() &&
         (mpz_tstbit(covered.get_mpz_t(), free) != 0 || geometry.is_hole(geometry.point_at(free)))) {
    ++free;
  }
  if (free == geometry.area()) return Value::none();

  Draw& draw = call.runtime.pending.draw;
  draw.reset(Draw::Kind::items, 0);
  const std::vector<std::vector<Points>> tiles = tiles_of(store, call[1]);
  for (int64_t tile = 0; tile < std::ssize(tiles); ++tile) {
    for (const Points& cells : tiles[tile]) {
      for (const Point offset : cells) {
        const std::optional<Point> anchor =
            geometry.shift(geometry.point_at(free), {-offset.row, -offset.col});
        if (const auto after = anchor ? with_piece(geometry, covered, *anchor, cells) : std::nullopt) {
          draw.items.push_back(store.pair(Value::small(tile), store.integer(*after)));
        }
      }
    }
  }
  draw.count = draw.items.size();
  draw.equal_chance = Value::small(1);
  // The options add up to more than 1, so the weight of the kept runs must be summed.
  call.runtime.seen.has_weighed = call.runtime.seen.has_required = true;
  return draw.items.empty() ? kDrops : kDraws;
}

Value count_pieces(const Call& call) {
  const Values& parts = call.store.items(call[0]);
  return call.has(1) ? get_item(call.store, parts[0], call[1]) : parts[1];
}

template <View::Kind kKind>
Value view(const Call& call) {
  Values values;
  const View described = describe_view(call.store, kKind, call.arguments.subspan(1));
  for (const View::Item& item : view_items(call.store, call[0], described)) values.push_back(item.value);
  return call.store.list(values);
}

}  // namespace

Builtins lattice_builtins() {
  return {
      {"statesum._plain_shape", "rows cols wrap", shape},
      {"statesum._area", "shape", area},
      {"statesum._cell_count", "shape", cell_count},
      {"statesum._announce_grid", "shape", announce<kGridTag>},
      {"statesum._announce_tiling", "shape", announce<kTilingTag>},
      {"statesum._announce_edges", "shape", announce<kEdgesTag>},
      {"statesum._draw_cell", "values:positions weights", draw_cell},
      {"statesum._make_grid", "shape cells:positions",
       [](const Call& call) { return make_grid(call.store, call[0], call.store.items(call[1])); }},
      {"statesum._parse_tiles", "tiles rotate reflect", parse_tiles},
      {"statesum._draw_piece", "shape tiles covered", draw_piece},
      {"statesum._make_tiling", "counts total",
       [](const Call& call) { return make_tiling(call.store, call.store.items(call[0]), call[1]); }},

      {"grid.cells", "self:identity", view<View::Kind::cells>},
      {"grid.items", "self:identity", view<View::Kind::items>},
      {"grid.pairs", "self:identity offsets?", view<View::Kind::pairs>},
      {"grid.neighbors", "self:identity offsets?", view<View::Kind::neighbors>},
      {"grid.windows", "self:identity h w", view<View::Kind::windows>},
      {"grid.stencil", "self:identity offsets?", view<View::Kind::stencil>},
      {"grid.rows", "self:identity", view<View::Kind::rows>},
      {"grid.cols", "self:identity", view<View::Kind::cols>},
      {"tiling.count", "self:identity tile?", count_pieces},
  };
}

}  // namespace statesum
