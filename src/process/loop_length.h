// A process at every count of one of its loops. It is explored once, with the length left open; see
// program/undecided/open_length.h.
#pragma once

#include "program/model/progression.h"

namespace statesum {

// The query is about successes or moments, and must outlive the progressions. Throws NotALength, or the
// Failure that some length meets.
Progressions make_process_progressions(const Length& length, const Query& query);

}  // namespace statesum
