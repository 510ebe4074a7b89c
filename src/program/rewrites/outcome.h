// What a function returns, and `--outcome`, which replaces it.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// Makes the function return `outcome`, in which `result` is what it returned before.
void replace_outcome(syntax::Node& function, const syntax::Node& outcome);

// Whether the function has a `return` with a value.
bool gives_value(const syntax::Node& function);

// For `marginals`: gives `(outcome, cells)`, where for a success the cells are the rows, the columns and the
// items of the grid that the function draws. Throws a Failure unless there is just one.
syntax::Node with_cells_of_grid(const syntax::Node& function, const syntax::Node* outcome);

}  // namespace statesum
