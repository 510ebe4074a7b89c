// A `while` loop that steps towards a bound becomes a loop over a range, which may then be a clock.
//
// The test may stand anywhere in the loop. What comes before it is run once as it is, and the passes are
// worked out when the test has first been passed:
//
//     while True:                     before(); if tossed == n: goto done
//         before()                    for _ in range(n - tossed):
//         if tossed == n: break           after(); tossed += 1
//         after(); tossed += 1            before()
#pragma once

#include "program/optimizer/pass.h"

namespace statesum {

bool count_a_loop(const Pass& pass);

}  // namespace statesum
