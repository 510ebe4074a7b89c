// `statesum run`.
#pragma once

#include "cli/command.h"

namespace statesum::cli {

// Prints the script's output as it comes. Throws an Error unless all its estimates are as they were asked
// for.
void run_script(Command command, const Team& team);

}  // namespace statesum::cli
