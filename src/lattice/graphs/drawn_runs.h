// Single runs of a traced model, from the values of its unknowns.
#pragma once

#include "lattice/terms/trace.h"
#include "numbers/lottery.h"
#include "program/grids/sampled_run.h"

namespace statesum::lattice {

// Whether the drawn container is a rectangle of lists with a draw for each cell, which is shown as a grid.
bool has_picture(const Trace& trace);

// `values` has one for each unknown. The dice place each uniform within its interval.
SampledRun run_with(Trace& trace, const Values& values, Dice& dice);

}  // namespace statesum::lattice
