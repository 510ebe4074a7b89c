#include "lattice/sampled_runs.h"

#include "base/collections.h"
#include "lattice/tracer/connections.h"
#include "program/values/printing.h"

namespace statesum::lattice {
namespace {

using Choices = std::vector<uint32_t>;

void set_grid(SampledRun& sampled_run, const Board& board, const std::vector<std::string>& names,
              const Choices& choices) {
  std::vector<std::string> values;
  for (int64_t index = 0; index < board.geometry.area(); ++index) {
    const Point point = board.geometry.point_at(index);
    if (!board.geometry.is_hole(point)) values.push_back(names[choices[board.cell_of(point)]]);
  }
  sampled_run.set_grid(board.geometry, values);
}

void set_tiling(SampledRun& sampled_run, const Trace& trace, const Choices& choices) {
  std::vector<Piece> pieces;
  for (size_t cell = 0; cell < choices.size(); ++cell) {
    if (choices[cell] > 0) pieces.push_back((*trace.pieces)[cell][choices[cell] - 1]);
  }
  sampled_run.set_tiling(trace.board.geometry, std::move(pieces));
}

void set_edges(SampledRun& sampled_run, const Board& board, const Choices& choices) {
  std::vector<bool> is_kept;
  for (const Link& link : edges_of(board.geometry))
    is_kept.push_back(keeps_edge(choices[board.cell_of(link.from)], link.offset));
  sampled_run.set_edges(board.geometry, is_kept);
}

}  // namespace

std::vector<SampledRun> sampled_runs_of(const Trace& trace, Store& store, const std::vector<Choices>& runs) {
  const auto names = mapped(trace.cell_values, [&](Value value) { return to_repr(store, value); });

  std::vector<SampledRun> sampled_runs;
  for (const Choices& choices : runs) {
    store.budget().poll();
    SampledRun& sampled_run = sampled_runs.emplace_back();
    if (trace.is_grid) {
      set_grid(sampled_run, trace.board, names, choices);
    } else if (trace.pieces) {
      set_tiling(sampled_run, trace, choices);
    } else {
      set_edges(sampled_run, trace.board, choices);
    }
  }
  return sampled_runs;
}

}  // namespace statesum::lattice
