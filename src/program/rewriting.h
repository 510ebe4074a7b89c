// The changes that the command line makes to a model's syntax.
#pragma once

#include <string>

#include "syntax/tree.h"

namespace statesum {

// Makes the block's first assignment to the name assign `value` instead. False if it has none.
bool replace_first_assignment(syntax::Node& block, const std::string& name, const syntax::Node& value);

// Makes the function return `outcome`, in which `result` is what it returned before, and drops the statements
// that can then affect neither that, nor the draws, nor which runs are kept and their weight.
void replace_outcome(const syntax::Node& module, syntax::Node& function, const syntax::Node& outcome);

// Whether the function has a `return` with a value.
bool gives_value(const syntax::Node& function);

// Refuses a model that is a generator, or that a decorator could change.
void expect_plain_function(const syntax::Node& function);

}  // namespace statesum
