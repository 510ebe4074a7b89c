// Proves that a loop over a view of a shortened lattice would do the same on the true one.
//
// The items of such a view do not show their places, so two of them that lie alike differ only in which cells
// they hold. If an item of the repeated line leaves every variable as it found it, the copies of that item on
// the true lattice would do just what it did, with their own cells. Totals may grow, as long as nothing in
// the loop looks at them, which Session::expect_not_running sees to.
#pragma once

#include "lattice/session.h"

namespace statesum::lattice {

// Compares the heaps before and after one item near the repeated line, and declines if the above fails.
// In the repeated line itself, it marks what was added to each total as standing for all the copies.
void expect_steady(Session& session, const Heap& before, Path& after);

}  // namespace statesum::lattice
