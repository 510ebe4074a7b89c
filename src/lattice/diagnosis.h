// Says in the user's terms why a lattice has run into the limit on time or memory.
#pragma once

#include "base/failure.h"
#include "lattice/terms/trace.h"
#include "sweep/rules/problem.h"

namespace statesum::lattice {

// For a sweep that takes long, if its lattice is wide. Otherwise it is "".
std::string warning_for_sweep(const Trace& trace, const sweep::Problem& problem);

// Both leave a failure of any other kind as it is.
void diagnose_tracing(Failure& failure, const Trace& trace);
void diagnose_sweep(Failure& failure, const Trace& trace, const sweep::Problem& problem, bool is_exact);

}  // namespace statesum::lattice
