// What a function returns, and `--outcome`, which replaces it.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// Makes the function return `outcome`, in which `result` is what it returned before.
void replace_outcome(syntax::Node& function, const syntax::Node& outcome);

// Whether the function has a `return` with a value.
bool gives_value(const syntax::Node& function);

}  // namespace statesum
