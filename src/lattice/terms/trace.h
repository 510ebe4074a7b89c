// What a model does with its lattice, as terms.
#pragma once

#include <optional>
#include <vector>

#include "lattice/terms/terms.h"
#include "program/grids/geometry.h"
#include "sweep/rules/problem.h"

namespace statesum::lattice {

// How a lattice lies under the sweep.
struct Board {
  Geometry geometry;         // shortened, if `extra_lines` is above 0
  bool by_columns = false;   // the sweep's rows are the lattice's columns
  uint64_t extra_lines = 0;  // the sweep's rows that were left out

  // A shortened lattice keeps this many lines at each end, and one between them that stands for the rest.
  static constexpr int64_t kMargin = 20;

  // On a shortened lattice, how many lines apart a rule's cells may lie, and how near an end a pinned cell.
  static constexpr int64_t kReach = 6;

  int64_t width() const { return by_columns ? geometry.rows : geometry.cols; }
  int64_t lines() const { return by_columns ? geometry.cols : geometry.rows; }
  int64_t line_of(Point point) const { return by_columns ? point.col : point.row; }
  uint32_t cell_of(Point point) const {
    return line_of(point) * width() + (by_columns ? point.row : point.col);
  }

  Point point_of(uint32_t cell) const {
    return by_columns ? Point{cell % width(), cell / width()} : Point{cell / width(), cell % width()};
  }

  bool is_repeated(Point point) const { return extra_lines > 0 && line_of(point) == kMargin; }

  Stretch stretch() const {
    if (extra_lines == 0) return {};
    const auto cells_in = [&](int64_t lines) { return static_cast<uint32_t>(lines * width()); };
    return {cells_in(kMargin), cells_in(kMargin + 1), cells_in(kReach + 1), extra_lines + 1};
  }
};

struct Trace {
  explicit Trace(Store& store) : terms(store) {}

  struct Condition {
    Value holds;
    Span span;
  };

  struct Weight {
    Value factor;   // not negative
    bool repeated;  // it stands for all copies of the repeated line
    Span span;
  };

  struct Variable {
    std::string name;
    Value value;
  };

  // An error, if some run meets its condition and all the conditions that came before it.
  struct Fault {
    Value condition;
    size_t conditions_before;
    Failure failure;
    std::vector<Variable> variables;
  };

  Terms terms;
  Board board;
  Span board_span;

  // By choice. It is empty unless the lattice is a grid: a tiling's cells choose a piece, and a vertex
  // chooses the edges to its right and below it.
  Values cell_values;
  bool is_grid = false;

  // For a tiling, by cell: the pieces that choices 1, 2... begin there.
  std::optional<std::vector<std::vector<Piece>>> pieces;

  std::vector<Weight> chances;        // of each cell's choice; a tiling's covers all weigh 1
  std::vector<Condition> conditions;  // a run is kept if it meets them all
  std::vector<Weight> weights;
  std::vector<Fault> faults;

  Value outcome;  // a term; for moments, perhaps a tuple of them
  Span outcome_span;
};

}  // namespace statesum::lattice
