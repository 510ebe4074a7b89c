// Sums the paths to a single sink of a graph without cycles, backwards. Each node reads its successors and is
// written once, which takes half the time of pushing weight forwards.
#pragma once

#include <optional>

#include "chain/paths/path_problem.h"

namespace statesum::chain {

// Gives nothing if the graph has a cycle. Instantiated for residues, counted doubles and wide floats.
template <class Context>
std::optional<Quantity> pull_from_sink(const Context& context, const PathProblem& problem, Budget& budget);

}  // namespace statesum::chain
