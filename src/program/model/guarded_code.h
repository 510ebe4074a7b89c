// Top-level code that runs or not by how the file is started, or by what is installed.
#pragma once

#include "program/analysis/names.h"

namespace statesum {

// Replaces each `if __name__ == "__main__":` by the side that is taken. Where that is the other side, the
// imports stay in sight, since their names are resolved when the model is compiled. Gives the names that the
// sides which are not taken assign.
Names resolve_main_guards(Node& module, bool is_main);

bool is_main_guard(const Node& statement);

// A `try` around imports that always work is replaced by what it then runs. A progress bar or a compiler is
// imported whether or not it is installed, in place of the stand-in that a handler gives its name.
void resolve_guarded_imports(Node& module);

}  // namespace statesum
