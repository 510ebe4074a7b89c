// `if len(sys.argv) != 3: sys.exit(...)` is about a command line that the parameters stand in for.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

// Drops each `if` that looks at nothing but the command line, and then does nothing but complain and stop.
// False if there is none.
bool drop_usage_checks(Node& code, const analysis::Effects& effects);

}  // namespace statesum
