// Lists that only one register holds, so that every change to them can be seen in the code.
#pragma once

#include "program/bytecode/control_flow.h"

namespace statesum {

// Whether the instruction's result is a new object, if it is a list or an array at all.
bool makes_new_sequence(const Code& code, uint32_t pc);

// Whether the instruction only asks how many items the register's object has, or whether it is there.
bool only_measures(const Code& code, uint32_t pc, Operand reg);

// Sets kOwnsSource on each loop over a slice or another new list that nothing else reads.
void mark_owned_sources(Code& code, const ControlFlow& flow);

}  // namespace statesum
