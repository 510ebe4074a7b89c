// A parameter that stands in for the first value of a variable.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// Makes the block's first assignment to the name assign `value` instead, and also those that ask the user for
// it before it is read. Any other that keeps all runs from reading that value becomes an error. False if
// there is no assignment.
bool replace_first_assignments(syntax::Node& block, const std::string& name, const syntax::Node& value);

// The same for a block that is run after the variable has been given its value elsewhere.
void guard_assignments(syntax::Node& block, const std::string& name, const syntax::Node& value);

// Whether the code, or a function in it, uses the value of that variable of its own.
bool is_read_in(const syntax::Node& code, const std::string& name);

}  // namespace statesum
