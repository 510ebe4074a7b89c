// Compiles the members of library/prelude/ as they are first asked for.
#pragma once

#include <memory>

#include "program/library/program.h"

namespace statesum {

std::unique_ptr<Prelude> make_prelude();

}  // namespace statesum
