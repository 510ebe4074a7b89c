// Draws the lattice for the tracer: every cell becomes an unknown.
#pragma once

#include <optional>

#include "lattice/paths/event_counts.h"
#include "lattice/paths/session.h"
#include "program/grids/views.h"

namespace statesum::lattice {

// How to lay the lattice under the sweep.
struct Approach {
  bool is_turned = false;          // sweep along the side that looks the worse
  bool may_shorten = false;        // leave out the middle of a long lattice
  std::optional<bool> by_columns;  // the direction, if it is not to be chosen
  bool only_lays_out = false;      // decline as soon as the lattice's sides are known

  // The draws are no lattice, and the trace is to have gates. It may take that many instructions.
  bool has_gates = false;
  uint64_t most_steps = UINT64_MAX;

  // Of all diagrams, up to the end of planning. Past it Diagrams::TooManyEdges is thrown.
  uint64_t most_edges = UINT64_MAX;

  // The trace is to show that it does the same all along the lattice.
  EventCounts* events = nullptr;
};

class Drawing {
 public:
  Drawing(Session& session, Approach approach)
      : session_(session), board_(session.trace.board), approach_(approach) {}

  // These take the place of the prelude's functions, with the same arguments.
  Value draw_grid(Path& path, Value shape, Value values, Value weights);
  Value draw_tiling(Path& path, Value shape, Value tiles);
  Value draw_edges(Path& path, Value shape, Value chance_left_out, Value chance_kept);

  // A list, or on a shortened lattice a Symbol::long_view.
  Value view(Path& path, Value grid, const View& view);
  const std::vector<View::Item>& items_of(Value long_view) const { return long_views_[index_of(long_view)]; }

  // For a grid or a Symbol::long_row, and a constant index.
  Value item(Value container, Value index);

 private:
  void lay_out(const Path& path, Value shape);
  Values read_values(Value values, Value weights);
  void add_chance(Point point, ValueSpan chances);
  Value shortened_index(Value index) const;

  Session& session_;
  Board& board_;
  Approach approach_;
  Value grid_;
  std::deque<std::vector<View::Item>> long_views_;
};

}  // namespace statesum::lattice
