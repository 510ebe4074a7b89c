// Makes a clock of a loop that adds to a total until it reaches a far goal, so that the goal is a length.
//
//     while total < n:            lead = 0
//         total += roll()         for _ in range(n - total):
//                                     while lead <= 0:
//                                         lead += roll()
//                                     lead -= 1
//                                 total = n + lead
//
// The lead is the total less a mark that moves on by one with each tick. While it is not positive the total
// is below n, and after the last tick it is not, so the same passes run. The passes must not read the total
// otherwise. That the lead stays a small integer is a checked guess. The old loop stays, for a near goal.
#pragma once

#include "program/optimizer/pass.h"

namespace statesum {

bool tick_a_far_loop(const Pass& pass);

}  // namespace statesum
