// Drops the statements that can affect neither the outcome, nor the draws, nor which runs are kept and their
// weight.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// The function's `return` statements give the outcome.
void slice_function(const syntax::Node& module, syntax::Node& function);

// The top level's last statement is a `return` of the outcome.
void slice_script(syntax::Node& module);

}  // namespace statesum
