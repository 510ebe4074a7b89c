// The quick twin of `sum_paths` for a graph without cycles, in numbers of a fixed size.
#pragma once

#include <optional>

#include "chain/paths/path_problem.h"

namespace statesum::chain {

// Gives nothing if the graph has a cycle, or the arithmetic is too slow to gain or cannot take some weight.
std::optional<std::vector<Quantity>> sum_if_acyclic(const PathProblem& problem, const Arithmetic& arithmetic,
                                                    Budget& budget);

}  // namespace statesum::chain
