// Arc consistency: a value that some factor never allows is taken out of all the others.
#pragma once

#include "base/budget.h"
#include "elimination/factor_graph.h"

namespace statesum::elimination {

// The sum, the numbers of the factors and their labels stay the same. A variable's values are numbered anew.
// One that is left with a single value, as evidence is, leaves every scope, and so cuts the graph there.
void prune(FactorGraph& graph, Budget& budget);

}  // namespace statesum::elimination
