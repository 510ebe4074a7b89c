#include "program/bytecode/listing.h"

#include <fmt/format.h>

#include "base/collections.h"
#include "base/text.h"
#include "program/bytecode/control_flow.h"
#include "program/bytecode/instructions.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

struct Lister {
  const Code& code;
  const Store& store;
  const std::vector<std::string>& globals;

  std::string text_of(uint32_t pc) const {
    const Instruction& now = code.instructions[pc];
    std::vector<std::string> parts;
    if (const std::string_view callee = library_call_at(code, pc); !callee.empty()) {
      parts.emplace_back(callee);
    } else if (now.a != kNoOperand) {
      parts.push_back(operand(now.a));
    }
    if (now.op == Op::binary || now.op == Op::in_place) parts.emplace_back(symbol(Operator{now.variant}));
    if (now.op == Op::compare || now.op == Op::branch_compare)
      parts.emplace_back(symbol(Comparison{now.variant}));
    if (now.op == Op::unary) parts.emplace(parts.begin(), 1, static_cast<char>(now.variant));
    if (now.op == Op::branch) parts.emplace_back(now.variant != 0 ? "if true" : "if false");
    if (now.b != kNoOperand) parts.push_back(operand(now.b));
    if (info_of(now.op).c != ThirdField::unused) parts.push_back(third_field(now));

    return fmt::format("{}{} {}", now.to == kNoOperand ? "" : operand(now.to) + " = ", info_of(now.op).name,
                       joined(parts, " "));
  }

  std::string operand(Operand operand) const {
    if (operand < 0)
      return code.constant(operand).is_bound() ? brief(store, code.constant(operand)) : "unbound";
    const Register& info = code.registers[operand];
    const bool is_named = info.role == Register::Role::variable || info.role == Register::Role::cell;
    return is_named ? info.name : fmt::format("%{}", operand);
  }

  std::string third_field(const Instruction& now) const {
    const ThirdField field = info_of(now.op).c;
    if (field == ThirdField::operand) return operand(now.c);
    if (field == ThirdField::global) return globals[now.c];
    if (field == ThirdField::target) return fmt::format("-> {}", now.c);
    if (field != ThirdField::list_read && field != ThirdField::list_written) return fmt::format("#{}", now.c);

    const auto operands = mapped(code.lists[now.c].operands, [&](Operand each) { return operand(each); });
    return fmt::format("({})", joined(operands, ", "));
  }
};

}  // namespace

std::vector<std::vector<std::string>> listing_of(const Code& code, const Store& store,
                                                 const std::vector<std::string>& globals) {
  const ControlFlow flow(code);
  const Lister lister{code, store, globals};

  std::vector<std::vector<std::string>> rows = {{"at", "line", "block", "instruction"}};
  for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    const Span span = code.spans[pc];
    const Loop* loop = flow.loop_of(pc);
    const std::string block = loop == nullptr ? "begins" : fmt::format("in loop {}", loop->head());
    rows.push_back({std::to_string(pc), span ? std::to_string(span.line()) : "",
                    flow.block_of(pc).span.begin == pc ? block : "", lister.text_of(pc)});
  }
  return rows;
}

}  // namespace statesum
