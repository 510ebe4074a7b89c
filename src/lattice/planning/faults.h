// Finds out whether any run meets one of the faults that the tracer saw.
#pragma once

#include <optional>

#include "lattice/terms/trace.h"

namespace statesum::lattice {

// The first such fault, with the values of the variables on one run that meets it. Throws Declined.
std::optional<Failure> find_fault(Trace& trace);

}  // namespace statesum::lattice
