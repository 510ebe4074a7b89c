// Proves that a loop over a view of a shortened lattice would do the same on the true one.
//
// The items of such a view do not show their places, so two of them that lie alike differ only in which cells
// they hold. If an item of the repeated line leaves every variable as it found it, the copies of that item on
// the true lattice would do just what it did, with their own cells. Totals may grow, as long as nothing in
// the loop looks at them, which Session::expect_not_running sees to, and as long as what is added or weighed
// reads only the item's own cells.
#pragma once

#include "lattice/paths/session.h"

namespace statesum::lattice {

// The items this many lines from the repeated one are checked. They include all that can read that line, and
// no one cell belongs to all of them, so a cell that was picked up earlier cannot pass for an item's own.
constexpr int64_t kSteadyLines = Board::kReach + 1;

struct BeforeItem {
  Value item;
  Heap heap;
  size_t weights;  // how many the trace had
};

// Compares the heaps before and after one such item, and declines if the above fails.
// In the repeated line itself, it marks what was added to each total as standing for all the copies.
void expect_steady(Session& session, const BeforeItem& before, Path& after);

}  // namespace statesum::lattice
