// A process at every count of one of its loops. It is explored once, with the length left open; see
// program/open_length.h.
#pragma once

#include "program/strand.h"

namespace statesum {

// The query is about successes or moments, and must outlive the strands. Throws NotALength, or the Failure
// that some length meets.
Strands make_process_strands(const Length& length, const Query& query);

}  // namespace statesum
