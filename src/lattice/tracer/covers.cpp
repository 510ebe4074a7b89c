#include "lattice/tracer/covers.h"

#include <algorithm>
#include <map>

#include "base/collections.h"
#include "lattice/terms/declined.h"

namespace statesum::lattice {
namespace {

constexpr Value kNever = Value::small(0);
constexpr Value kOnce = Value::small(1);
constexpr Value kTooOften = Value::small(2);

// `covering` gives, for each cell where a piece may begin, how often each of its choices covers this cell.
Value covered_once(Terms& terms, const std::map<uint32_t, Values>& covering) {
  Diagrams& diagrams = terms.diagrams();
  const auto operands =
      mapped(covering, [&](const auto& each) { return diagrams.lookup(each.first, each.second); });

  const auto add = [](Value a, Value b) {
    return Value::small(std::min(a.as_small() + b.as_small(), kTooOften.as_small()));
  };
  const std::optional<Diagram> times =
      diagrams.fold(operands, {kNever, kTooOften, add}, Terms::kPatientLimit);
  if (!times) throw Declined{"the tiles can lie in too many ways"};

  const auto is_once = [](ValueSpan values) { return Value::boolean(values[0] == kOnce); };
  return terms.of(*diagrams.combine({&*times, 1}, is_once, SIZE_MAX));
}

}  // namespace

Cover trace_cover(Terms& terms, const Board& board, std::span<const std::vector<Points>> tiles) {
  const Geometry& geometry = board.geometry;
  const std::vector<Piece> pieces = all_pieces(geometry, tiles, terms.store().budget());

  // Choice 0 is no piece. A piece begins at the first of its cells that the sweep meets.
  std::vector<std::vector<const Piece*>> beginning(geometry.area(), {nullptr});
  size_t choices = 1;
  for (const Piece& piece : pieces) {
    const Point first = std::ranges::min(piece.cells, {}, [&](Point cell) { return board.cell_of(cell); });
    beginning[geometry.index_of(first)].push_back(&piece);
    choices = std::max(choices, beginning[geometry.index_of(first)].size());
  }
  terms.diagrams().set_choices(choices);

  Cover cover{.counts = Values(tiles.size(), kNever)};
  cover.pieces.resize(geometry.area());
  std::vector<std::map<uint32_t, Values>> covering(geometry.area());
  for (int64_t index = 0; index < geometry.area(); ++index) {
    terms.store().budget().poll();
    const Point point = geometry.point_at(index);
    const uint32_t cell = board.cell_of(point);
    const auto times_at = [&](int64_t covered) -> Values& {
      return covering[covered].try_emplace(cell, choices, kNever).first->second;
    };

    std::map<uint32_t, Values> begins_tile;
    for (size_t choice = 1; choice < choices; ++choice) {
      if (choice >= beginning[index].size()) {
        times_at(index)[choice] = kTooOften;  // this cell has fewer pieces to choose from
        continue;
      }
      const Piece& piece = *beginning[index][choice];
      cover.pieces[cell].push_back(piece);
      for (const Point covered : piece.cells) times_at(geometry.index_of(covered))[choice] = kOnce;
      begins_tile.try_emplace(piece.tile, choices, kNever).first->second[choice] = kOnce;
    }

    for (const auto& [tile, begins] : begins_tile) {
      const Value one = terms.of(terms.diagrams().lookup(cell, begins));
      cover.counts[tile] =
          terms.sum(cover.counts[tile], board.is_repeated(point) ? terms.repeated(one) : one);
    }
  }

  for (int64_t index = 0; index < geometry.area(); ++index) {
    if (!geometry.is_hole(geometry.point_at(index)))
      cover.conditions.push_back(covered_once(terms, covering[index]));
  }
  return cover;
}

}  // namespace statesum::lattice
