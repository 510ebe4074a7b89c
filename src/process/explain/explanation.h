#pragma once

#include "program/model/experiment.h"
#include "program/model/method.h"

namespace statesum {

// How a fresh instance would be solved as a process. It finds the states, up to a limit, and sums nothing
// unless the table is wanted.
std::vector<Passage> explain_process(Experiment& instance, bool with_table);

}  // namespace statesum
