// Follows a few runs to their ends, ahead of an exploration.
//
// That goes breadth first, so it would find a guess wrong only after all the states before the step that
// shows it, which may be far too many. Scouting only finds such steps sooner: it adds no state and no edge.
#pragma once

#include "process/explore/process_source.h"

namespace statesum {

// Throws what expanding the states on the way does.
void scout(ProcessSource& source, std::string_view start, Budget& budget);

}  // namespace statesum
