// A lattice as a sample shows it.
#pragma once

#include <vector>

#include "lattice/terms/trace.h"
#include "program/grids/sampled_run.h"

namespace statesum::lattice {

// Each run has a choice for every cell, in the order of the sweep.
std::vector<SampledRun> sampled_runs_of(const Trace& trace, Store& store,
                                        const std::vector<std::vector<uint32_t>>& runs);

}  // namespace statesum::lattice
