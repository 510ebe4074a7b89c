#pragma once

#include "process/explore/exploration.h"

namespace statesum {

// For `explain --table`: a small process's states, what may follow each, and a clock's chances pass by pass.
std::vector<Passage> tabulate_states(Exploration& exploration, bool is_complete);

}  // namespace statesum
