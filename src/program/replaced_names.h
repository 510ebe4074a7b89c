// Imports are resolved when a model is compiled, so one cannot take a name from a variable as Python's does.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// Throws a Failure if the reached code reads a name that was assigned and then replaced by an import.
void expect_no_replaced_names(const syntax::Node& as_written, const syntax::Node& reached);

}  // namespace statesum
