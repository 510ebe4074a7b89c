#include "program/bytecode/instructions.h"

#include <algorithm>

#include "program/values/numeric.h"

namespace statesum {

Registers registers_among(const std::vector<Operand>& operands) {
  Registers registers;
  std::ranges::copy_if(operands, std::back_inserter(registers), is_register);
  std::ranges::sort(registers);
  registers.erase(std::ranges::unique(registers).begin(), registers.end());
  return registers;
}

Registers registers_read(const Code& code, const Instruction& instruction) {
  std::vector<Operand> operands;
  const ThirdField c = info_of(instruction.op).c;
  if (c == ThirdField::list_read) operands = code.lists[instruction.c].operands;
  if (c == ThirdField::operand) operands.push_back(instruction.c);
  operands.insert(operands.end(), {instruction.a, instruction.b});

  if (instruction.op == Op::next_item) {
    operands.push_back(instruction.a + 1);
    if (code.registers[instruction.a + 2].role != Register::Role::temporary)
      operands.push_back(instruction.a + 2);
  }
  return registers_among(operands);
}

Registers registers_written(const Code& code, const Instruction& instruction) {
  if (info_of(instruction.op).c == ThirdField::list_written)
    return registers_among(code.lists[instruction.c].operands);
  if (instruction.op == Op::begin_loop)
    return registers_among({instruction.to, instruction.to + 1, instruction.to + 2});
  return registers_among({instruction.to});
}

bool reads(const Code& code, uint32_t pc, Operand reg) {
  return std::ranges::binary_search(registers_read(code, code.instructions[pc]), static_cast<uint32_t>(reg));
}

bool writes(const Code& code, uint32_t pc, Operand reg) {
  return std::ranges::binary_search(registers_written(code, code.instructions[pc]),
                                    static_cast<uint32_t>(reg));
}

bool is_additive(const Instruction& instruction) {
  const Operator operation{instruction.variant};
  return (instruction.op == Op::binary || instruction.op == Op::in_place) &&
         (operation == Operator::add || operation == Operator::subtract);
}

std::string_view library_call_at(const Code& code, uint32_t pc) {
  const Instruction& call = code.instructions[pc];
  if (call.op != Op::call || code.lists[call.c].is_spread) return "";
  return code.lists[call.c].library_name;
}

bool is_excused(const Code& code, uint32_t pc) {
  return std::ranges::any_of(code.fallbacks, [&](const Fallback& fallback) {
    return fallback.reg == kNoOperand && fallback.region.holds(pc);
  });
}

}  // namespace statesum
