// A list or an array that a loop fills in turn is appended to instead. It can then be a history, and the loop
// a clock.
//
// The analysis proves that nothing else can see the list meanwhile. A test before the loop sees that its
// items are all the same, and that the loop covers them. Otherwise the loop runs as it was written.
//
//     rolls = [0] * n                 rolls = []
//     for i in range(n):              for _ in range(n):
//         rolls[i] += roll()              item = [0]; item[0] += roll(); rolls.append(item[0])
#pragma once

#include <optional>

#include "program/optimizer/pass.h"

namespace statesum {

// The list whose item at this index the loop sets, if it has no other use for that list and nothing else
// holds it.
std::optional<Operand> list_filled_at(const ControlFlow& flow, const Loop& loop, Operand index);

bool append_instead_of_filling(const Pass& pass);

}  // namespace statesum
