#pragma once

#include "base/budget.h"
#include "program/bytecode/code.h"

namespace statesum {

// Finishes compiled code: drops the checks on variables that certainly have a value, works out which
// registers are live where, and marks the loops whose variable nobody reads.
void analyze(Code& code, Budget& budget);

// The registers that matter while the instruction at `pc` waits for a function or a generator that it
// started.
std::vector<uint32_t> live_across(const Code& code, uint32_t pc);

}  // namespace statesum
