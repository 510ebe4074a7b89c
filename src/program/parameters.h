// A parameter that stands in for the first value of a variable.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// Makes the variable have `value` when the block first reads it, by replacing the assignments that come
// before that. False if there are none.
bool replace_first_assignments(syntax::Node& block, const std::string& name, const syntax::Node& value);

// Whether the code, or a function in it, uses the value of that variable of its own.
bool is_read_in(const syntax::Node& code, const std::string& name);

}  // namespace statesum
