#include "lattice/specimens.h"

#include "lattice/connections.h"
#include "program/printing.h"

namespace statesum::lattice {
namespace {

using Choices = std::vector<uint32_t>;

void set_grid(Specimen& specimen, const Board& board, const std::vector<std::string>& names,
              const Choices& choices) {
  std::vector<std::string> values;
  for (int64_t index = 0; index < board.geometry.area(); ++index) {
    const Point point = board.geometry.point_at(index);
    if (!board.geometry.is_hole(point)) values.push_back(names[choices[board.cell_of(point)]]);
  }
  specimen.set_grid(board.geometry, values);
}

void set_tiling(Specimen& specimen, const Trace& trace, const Choices& choices) {
  std::vector<Piece> pieces;
  for (size_t cell = 0; cell < choices.size(); ++cell) {
    if (choices[cell] > 0) pieces.push_back((*trace.pieces)[cell][choices[cell] - 1]);
  }
  specimen.set_tiling(trace.board.geometry, std::move(pieces));
}

void set_edges(Specimen& specimen, const Board& board, const Choices& choices) {
  std::vector<bool> is_kept;
  for (const Link& link : edges_of(board.geometry))
    is_kept.push_back(keeps_edge(choices[board.cell_of(link.from)], link.offset));
  specimen.set_edges(board.geometry, is_kept);
}

}  // namespace

std::vector<Specimen> specimens_of(const Trace& trace, Store& store, const std::vector<Choices>& runs) {
  std::vector<std::string> names;
  for (const Value value : trace.cell_values) names.push_back(to_repr(store, value));

  std::vector<Specimen> specimens;
  for (const Choices& choices : runs) {
    store.budget().poll();
    Specimen& specimen = specimens.emplace_back();
    if (trace.is_grid) {
      set_grid(specimen, trace.board, names, choices);
    } else if (trace.pieces) {
      set_tiling(specimen, trace, choices);
    } else {
      set_edges(specimen, trace.board, choices);
    }
  }
  return specimens;
}

}  // namespace statesum::lattice
