// `tally[total] += 1` fills a dict with many entries, of which an outcome may read just `tally[7]`.
#pragma once

#include "program/compiler/effects.h"

namespace statesum {

// Finds the candidates that are dicts whose entries are each changed on their own, and read only under
// literal keys. Makes the changes to their other entries be skipped, and gives their names.
Names keep_only_entries_read(Node& body, const Names& candidates, const Effects& effects,
                             const Names& hidden);

}  // namespace statesum
