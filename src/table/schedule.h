// Puts a plan in an order in which every number is complete before it is read.
//
// Rows that lead to each other form a *block*. Its moves must all lead up the coordinate, or all down, in
// which case its rows are turned round. Those that stay level must not form a cycle, but a point may lead to
// itself, which is a geometric series.
//
// Points from which no output can be reached are left out.
#pragma once

#include <optional>
#include <span>

#include "base/budget.h"
#include "table/plan.h"

namespace statesum::table {

struct Schedule {
  // Its moves are sorted by their rows in `order`, with those within a block first. A row's extent is now all
  // that is stored of it.
  Plan plan;

  std::vector<RowId> order;
  std::vector<uint32_t> block_ends;   // in `order`
  std::vector<uint32_t> block_of;     // by row
  std::vector<uint32_t> move_starts;  // by place in `order`, and then the end

  double work = 0;        // about the number of additions
  double cells = 0;       // of all rows
  double most_cells = 0;  // at one time

  std::span<const Move> moves_at(size_t place) const {
    return std::span(plan.moves).subspan(move_starts[place], move_starts[place + 1] - move_starts[place]);
  }
  bool is_inner(const Move& move) const { return block_of[move.from] == block_of[move.to]; }
};

// Nothing if there is no such order.
std::optional<Schedule> make_schedule(Plan plan, Budget& budget);

// The least that a move adds to the coordinate.
int64_t least_advance(const Move& move);

// Whether each of its sources leads to itself alone.
inline bool is_loop(const Move& move) {
  return move.from == move.to && !move.is_window() &&
         (move.first - Affine{1, 0}).image(move.sources) == Extent{0, 0};
}

}  // namespace statesum::table
