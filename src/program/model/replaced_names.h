// Imports are resolved when a model is compiled, so an imported name has one meaning in its whole scope.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// Throws a Failure if the reached code reads a name for which it matters when, or whether, an import runs.
void expect_no_replaced_names(const syntax::Node& as_written, const syntax::Node& reached);

}  // namespace statesum
