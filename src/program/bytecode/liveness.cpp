#include "program/bytecode/liveness.h"

#include <algorithm>

#include "program/bytecode/editor.h"
#include "program/bytecode/instructions.h"

namespace statesum {
namespace {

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
  CodeEditor editor(code);
  for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    const Instruction& instruction = code.instructions[pc];
    const auto checked = static_cast<uint32_t>(instruction.a);
    if (instruction.op == Op::check_bound && !std::ranges::binary_search(unbound[pc], checked)) {
      editor.drop(pc);
    } else {
      editor.keep(pc);
    }
  }
  editor.finish();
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

void mark_loops_that_ignore_items(Code& code) {
  for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    if (code.instructions[pc].op != Op::begin_loop) continue;
    if (!code.is_live(pc + 2, code.instructions[pc + 1].to)) code.instructions[pc].variant |= kIgnoresItems;
  }
}

}  // namespace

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
