// Puts gates into the tables that read them, where that ties no more variables together than the gates did.
//
// Elimination would do the same, but anew for each gate. Here equal tables are fused once, so a test such as
// `abs(a - b) <= 1` on many wide draws costs only the rows that pass it.
#pragma once

#include "lattice/graphs/circuit.h"

namespace statesum::lattice {

void fuse_gates(Circuit& circuit, Tables& tables, Budget& budget);

}  // namespace statesum::lattice
