#pragma once

#include "engine/source.h"
#include "engine/stage.h"
#include "program/machine/machine.h"

namespace statesum {

// Finds the same graph as Explorer, but a segment of a line at a time, without a table of states; see
// lines.h. It gives nothing if there is a clock, if the stretches are short, or if the states are too many.
std::optional<Stage> explore_in_segments(Machine& machine, Source& source, std::string_view start);

}  // namespace statesum
