// What happens when GMP or FLINT gets no memory.
#pragma once

namespace statesum {

// Both abort by default, and neither can be unwound by an exception, so `end` must end the process.
// It holds for the whole process, and for MPFR and Arb, which allocate through those two.
void on_failed_allocation(void (*end)());

}  // namespace statesum
