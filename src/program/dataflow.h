#pragma once

#include "base/budget.h"
#include "program/code.h"

namespace statesum {

// Finishes compiled code: drops the checks on variables that certainly have a value, works out which
// registers are live where, and marks the loops whose variable nobody reads.
void analyze(Code& code, Budget& budget);

// Both are in ascending order. Registers are written on the way to the next instruction, but not on a jump.
std::vector<uint32_t> registers_read(const Code& code, const Instruction& instruction);
std::vector<uint32_t> registers_written(const Code& code, const Instruction& instruction);

// The registers that matter while the instruction at `pc` waits for a function or a generator that it
// started.
std::vector<uint32_t> live_across(const Code& code, uint32_t pc);

}  // namespace statesum
