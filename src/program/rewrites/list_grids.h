// A grid that is drawn as plain nested lists.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

// Whether two nested loops over ranges store one draw for each cell, from options that nothing in them
// changes.
bool has_list_grid(Node& module, const analysis::Effects& effects, bool is_script);

// Makes them take the cells of a `grid` in turn instead. The runs and their chances stay the same.
void draw_lists_as_grid(Node& module, const analysis::Effects& effects, bool is_script);

}  // namespace statesum
