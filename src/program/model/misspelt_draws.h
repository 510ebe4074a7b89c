// A draw that is misspelt or not imported would pass for a file that draws nothing.
#pragma once

#include "syntax/tree.h"

namespace statesum {

// Throws a Failure at a name that statesum lacks, or at a use of one that nothing defines.
void expect_no_misspelt_draw(const syntax::Node& module);

}  // namespace statesum
