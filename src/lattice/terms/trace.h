// What a model does with its draws, as terms.
#pragma once

#include <optional>
#include <vector>

#include "lattice/terms/gates.h"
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
    Value cause;  // the condition without that of getting there
    size_t conditions_before;
    Failure failure;
    std::vector<Variable> variables;
  };

  // A *law* is a pair of a domain and the weight of each of its values.
  struct Unknown {
    Value term;
    Value law;       // it may depend on earlier unknowns
    Value is_drawn;  // where it is not, its value does not matter
    Span span;
  };

  // A shuffle or a sample. Its cards are unknowns that have no law of their own; see graphs/pools.h.
  struct Deal {
    Value law;  // the deck's distinct items, and how many there are of each
    Values cards;
  };

  // Many terms, put in order. A *key* is a place among all their values, or their number for an absent item.
  struct Sorting {
    Values keys;
    Values ascending;
  };

  // What a sample shows of a draw, if it is made.
  struct Entry {
    Value is_made;
    Value value;  // of a uniform: the lower end

    // Of a uniform: its width, and each interval that it has been narrowed to, with the condition for that.
    Value width;
    std::vector<std::pair<Value, Value>> intervals;
  };

  // The drawn container, for `marginals` and pictures.
  struct Cells {
    int64_t rows = 0;
    int64_t cols = 0;
    Values values;  // row by row; unbound at a hole
    bool are_nested_lists = false;
    std::optional<Values> links;  // of a network; see Totals
  };

  // A network whose cells are only known once the draws have been put in order.
  struct Linkage {
    std::shared_ptr<sweep::Network> network;
    Values kept;  // by link: 1, or an unknown that is 0 or 1
  };

  Terms terms;

  // Only where the draws are no lattice.
  std::optional<Gates> gates;
  std::vector<Unknown> unknowns;  // ascending
  bool may_pool = true;
  bool pools_only_many = true;  // see graphs/pools.h
  std::vector<Deal> deals;
  std::vector<Sorting> sortings;
  std::vector<Linkage> linkages;
  std::optional<std::vector<Entry>> log;
  std::optional<Cells> cells;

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
