// Says in the user's terms why a lattice has run into the limit on time or memory.
#pragma once

#include "base/failure.h"
#include "lattice/planning/summation.h"

namespace statesum::lattice {

// Both leave a failure of any other kind as it is.
void diagnose_tracing(Failure& failure, const Trace& trace);
void diagnose_sweep(Failure& failure, const Trace& trace, const sweep::Problem& problem, bool is_exact);

// It also warns of a sweep that takes long, if its lattice is wide.
Totals sum_with_diagnosis(Trace& trace, const Summation& summation, const Arithmetic& arithmetic);

}  // namespace statesum::lattice
