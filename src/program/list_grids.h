// A grid that is drawn as plain nested lists.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// Finds two nested loops over ranges that store one draw for each cell, each alike, and makes them take the
// cells of a `grid` in turn instead. The runs and their chances stay the same. False if the module has no
// such loops.
bool draw_lists_as_grid(syntax::Node& module);

}  // namespace statesum
