// `tally[total] += 1` fills a dict with many entries, of which an outcome may read just `tally[7]`.
#pragma once

#include "program/analysis/effects.h"

namespace statesum {

// Finds those of the variables that are dicts whose entries are each changed on their own, and read only
// under literal keys. Makes the changes to their other entries be skipped, but for what may raise in
// them. False if there are none.
bool keep_only_entries_read(Node& body, const Names& variables, const analysis::Effects& effects);

}  // namespace statesum
