// A wide draw that is added to a score can be taken in blocks; see process/shortcuts/windows.h. These passes
// bring the draw and its sum together, and say where they are.
#pragma once

#include <vector>

#include "program/optimizer/pass.h"

namespace statesum {

// Puts the body of a helper in place of its call, if it is a few instructions around one wide draw.
bool inline_a_wide_draw(const Pass& pass);

// Moves `score += step` up to the draw of `step`, over code that has nothing to do with either.
bool hoist_a_sum(const Pass& pass);

std::vector<ResultUse> find_result_uses(const ControlFlow& flow);

}  // namespace statesum
