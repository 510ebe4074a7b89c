// What one instruction reads and writes, and where it may lead.
#pragma once

#include <vector>

#include "program/bytecode/code.h"

namespace statesum {

// In ascending order. Few registers are live at once, so this is smaller than a bit for each.
using Registers = std::vector<uint32_t>;

Registers registers_among(const std::vector<Operand>& operands);

// Registers are written on the way to the next instruction, but not on a jump or a fault.
Registers registers_read(const Code& code, const Instruction& instruction);
Registers registers_written(const Code& code, const Instruction& instruction);

bool reads(const Code& code, uint32_t pc, Operand reg);
bool writes(const Code& code, uint32_t pc, Operand reg);

// Whether it is `+`, `-`, `+=` or `-=`.
bool is_additive(const Instruction& instruction);

// The member of the library that the instruction calls with a plain list of arguments, and otherwise "".
std::string_view library_call_at(const Code& code, uint32_t pc);

// Whether it is part of a statement that nothing which matters depends on.
bool is_excused(const Code& code, uint32_t pc);

// Calls `visit(target, writes_happen)` for each instruction that can follow this one.
template <class Visit>
void for_each_successor(const Code& code, uint32_t pc, Visit visit) {
  const Instruction& instruction = code.instructions[pc];
  if (info_of(instruction.op).falls_through) visit(pc + 1, true);
  if (jumps(instruction.op)) visit(instruction.c, false);

  // An expression is only left for its own end, which it leads to anyway.
  for (const Fallback& fallback : code.fallbacks) {
    if (fallback.reg == kNoOperand && fallback.region.holds(pc)) visit(fallback.target, false);
  }
  for (const Handler& handler : code.handlers) {
    if (handler.region.holds(pc)) visit(handler.target, false);
  }
}

}  // namespace statesum
