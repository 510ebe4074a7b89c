// `with tqdm(...) as bar:` becomes an assignment and its block, since a bar catches nothing and closing it
// has no effect. The block is then sliced, and its loops are counted, like any other.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

// Gives whether it has changed anything.
bool open_progress_bars(Node& code, const analysis::Effects& effects);

}  // namespace statesum
