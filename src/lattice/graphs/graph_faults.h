// Finds out whether any run meets one of the faults that the tracer saw, where the draws are no lattice.
#pragma once

#include "lattice/graphs/network.h"

namespace statesum::lattice {

// The first such fault, with the values of the variables on one run that meets it. Throws Declined.
std::optional<Failure> find_fault(Trace& trace, Relations& relations);

// Throws Declined if the network cannot be summed.
void expect_to_fit(const Network& network);

}  // namespace statesum::lattice
