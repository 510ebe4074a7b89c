#include "program/dataflow.h"

#include <algorithm>

namespace statesum {
namespace {

// In ascending order. Few registers are live at once, so this is smaller than a bit for each.
using Registers = std::vector<uint32_t>;

bool is_register(Operand operand) {
  return operand >= 0 && operand != kNoOperand;
}

bool falls_through(Op op) {
  return op != Op::jump && op != Op::return_value && op != Op::fail;
}

bool reads_list(Op op) {
  return op == Op::build || op == Op::make_function || op == Op::call || op == Op::call_method;
}

Registers registers_among(const std::vector<Operand>& operands) {
  Registers registers;
  std::ranges::copy_if(operands, std::back_inserter(registers), is_register);
  std::ranges::sort(registers);
  registers.erase(std::ranges::unique(registers).begin(), registers.end());
  return registers;
}

Registers united(const Registers& a, const Registers& b) {
  Registers result;
  std::ranges::set_union(a, b, std::back_inserter(result));
  return result;
}

Registers without(const Registers& a, const Registers& b) {
  Registers result;
  std::ranges::set_difference(a, b, std::back_inserter(result));
  return result;
}

// Calls `visit(target, writes_happen)` for each instruction that can follow this one.
template <class Visit>
void for_each_successor(const Code& code, uint32_t pc, Visit visit) {
  const Instruction& instruction = code.instructions[pc];
  if (falls_through(instruction.op)) visit(pc + 1, true);
  if (jumps(instruction.op)) visit(instruction.c, false);

  // An expression is only left for its own end, which it leads to anyway.
  for (const Fallback& fallback : code.fallbacks) {
    if (fallback.reg == kNoOperand && fallback.region.holds(pc)) visit(fallback.target, false);
  }
  for (const Handler& handler : code.handlers) {
    if (handler.region.holds(pc)) visit(handler.target, false);
  }
}

// By instruction: the checked variables that may have no value there.
std::vector<Registers> find_unbound(const Code& code, Budget& budget) {
  std::vector<Operand> checked;
  for (const Instruction& instruction : code.instructions) {
    if (instruction.op == Op::check_bound) checked.push_back(instruction.a);
  }
  std::erase_if(checked, [&](Operand reg) { return reg < static_cast<Operand>(code.argument_count()); });

  std::vector<Registers> unbound(code.instructions.size());
  unbound[0] = registers_among(checked);
  for (bool changed = true; std::exchange(changed, false);) {
    for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
      budget.poll();
      const Instruction& instruction = code.instructions[pc];
      const Registers written = registers_written(code, instruction);
      const bool deletes =
          instruction.op == Op::move && instruction.a < 0 && !code.constants[~instruction.a].is_bound();
      const Registers after = deletes ? united(unbound[pc], written) : without(unbound[pc], written);

      for_each_successor(code, pc, [&](uint32_t next, bool writes_happen) {
        Registers merged = united(unbound[next], writes_happen ? after : unbound[pc]);
        changed |= next <= pc && merged != unbound[next];
        unbound[next] = std::move(merged);
      });
    }
  }
  return unbound;
}

void drop_needless_checks(Code& code, Budget& budget) {
  const std::vector<Registers> unbound = find_unbound(code, budget);
  std::vector<uint32_t> moved_to;
  uint32_t kept = 0;
  for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    moved_to.push_back(kept);
    const Instruction instruction = code.instructions[pc];
    const auto checked = static_cast<uint32_t>(instruction.a);
    if (instruction.op == Op::check_bound && !std::ranges::binary_search(unbound[pc], checked)) continue;
    code.instructions[kept] = instruction;
    code.spans[kept++] = code.spans[pc];
  }
  code.instructions.resize(kept);
  code.spans.resize(kept);

  for (Instruction& instruction : code.instructions) {
    if (jumps(instruction.op)) instruction.c = static_cast<int32_t>(moved_to[instruction.c]);
  }
  for (Handler& handler : code.handlers) {
    handler.region = {moved_to[handler.region.begin], moved_to[handler.region.end]};
    handler.target = moved_to[handler.target];
  }
  for (Fallback& fallback : code.fallbacks) {
    fallback.region = {moved_to[fallback.region.begin], moved_to[fallback.region.end]};
    fallback.target = moved_to[fallback.target];
  }
  for (std::vector<Region>* regions : {&code.inlined_generators, &code.open_loops}) {
    for (Region& region : *regions) region = {moved_to[region.begin], moved_to[region.end]};
  }
}

void find_live(Code& code, Budget& budget) {
  code.live.assign(code.instructions.size(), {});
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto pc = static_cast<uint32_t>(code.instructions.size()); pc-- > 0;) {
      budget.poll();
      Registers live = united(live_across(code, pc), registers_read(code, code.instructions[pc]));
      changed |= live != code.live[pc];
      code.live[pc] = std::move(live);
    }
  }
}

// A begin_loop is followed by its next_item.
void mark_loops_that_ignore_items(Code& code) {
  for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    if (code.instructions[pc].op != Op::begin_loop) continue;
    if (!code.is_live(pc + 2, code.instructions[pc + 1].to)) code.instructions[pc].variant |= kIgnoresItems;
  }
}

}  // namespace

std::vector<uint32_t> registers_read(const Code& code, const Instruction& instruction) {
  std::vector<Operand> operands;
  if (reads_list(instruction.op)) operands = code.lists[instruction.c].operands;
  operands.insert(operands.end(), {instruction.a, instruction.b});
  if (instruction.op == Op::set_item || instruction.op == Op::set_attribute)
    operands.push_back(instruction.c);
  if (instruction.op == Op::next_item) {
    operands.push_back(instruction.a + 1);
    if (code.registers[instruction.a + 2].role != Register::Role::temporary)
      operands.push_back(instruction.a + 2);
  }
  return registers_among(operands);
}

std::vector<uint32_t> registers_written(const Code& code, const Instruction& instruction) {
  if (instruction.op == Op::unpack) return registers_among(code.lists[instruction.c].operands);
  if (instruction.op == Op::begin_loop)
    return registers_among({instruction.to, instruction.to + 1, instruction.to + 2});
  return registers_among({instruction.to});
}

bool Code::is_live(uint32_t pc, Operand reg) const {
  return std::ranges::binary_search(live[pc], static_cast<uint32_t>(reg));
}

void analyze(Code& code, Budget& budget) {
  drop_needless_checks(code, budget);
  find_live(code, budget);
  mark_loops_that_ignore_items(code);
}

std::vector<uint32_t> live_across(const Code& code, uint32_t pc) {
  const Registers written = registers_written(code, code.instructions[pc]);
  Registers live;
  for_each_successor(code, pc, [&](uint32_t next, bool writes_happen) {
    live = united(live, writes_happen ? without(code.live[next], written) : code.live[next]);
  });
  return live;
}

}  // namespace statesum
