#include "program/optimizer/wide_draws.h"

#include <algorithm>

#include "program/bytecode/definitions.h"
#include "program/bytecode/editor.h"
#include "program/bytecode/instructions.h"
#include "program/library/traits.h"

namespace statesum {
namespace {

constexpr uint32_t kLongestHelper = 12;

bool may_draw_widely(const Code& code, uint32_t pc) {
  const Traits* traits = traits_of(library_call_at(code, pc));
  if (traits == nullptr || !traits->has(Traits::draws) || traits->result != Traits::Result::integer)
    return false;

  const auto is_narrow = [&](Operand operand) {
    const Value bound = code.constant(operand);
    return bound.is_small() && static_cast<uint64_t>(std::abs(bound.as_small())) < kNarrowestWideDraw / 2;
  };
  return !std::ranges::all_of(code.lists[code.instructions[pc].c].operands, is_narrow);
}

// Whether the instruction takes the register's value once, and adds to it, subtracts or moves it.
bool carries_on(const Code& code, uint32_t pc, Operand running) {
  const Instruction& now = code.instructions[pc];
  return (is_additive(now) || now.op == Op::move) && (now.a == running) != (now.b == running);
}

Operand other_operand(const Instruction& step, Operand running) {
  return step.a == running ? step.b : step.a;
}

bool ends_life_of(const Code& code, uint32_t pc, Operand reg) {
  return is_register(reg) && (code.instructions[pc].to == reg || !code.is_live(pc + 1, reg));
}

// The instruction after the last that carries the call's result on. They are a straight line, but for the
// edges of a `try`.
uint32_t end_of_chain(const ControlFlow& flow, uint32_t call) {
  const Code& code = flow.code();
  uint32_t pc = call + 1;
  for (Operand running = code.instructions[call].to;
       flow.arrivals_at(pc).size() == 1 && carries_on(code, pc, running) && ends_life_of(code, pc, running);
       ++pc) {
    // The other operand is read as it was before the draw.
    const Operand other = other_operand(code.instructions[pc], running);
    if (is_register(other) && !writers_in(code, {call, pc}, other).empty()) break;
    running = code.instructions[pc].to;
  }
  return pc;
}

bool is_calculated_with(const ControlFlow& flow, uint32_t call) {
  const Code& code = flow.code();
  const Operand result = code.instructions[call].to;
  const uint32_t end = std::max(flow.block_of(call).span.end, call + 2);
  for (uint32_t pc = call + 1; pc < end && code.is_live(pc, result); ++pc) {
    const Instruction& now = code.instructions[pc];
    if ((now.op == Op::binary || now.op == Op::in_place) && (now.a == result || now.b == result)) return true;
    if (writes(code, pc, result)) break;
  }
  return false;
}

// States share their windows only if the score that they came from is forgotten.
ResultUse use_of_result(const ControlFlow& flow, uint32_t call) {
  const Code& code = flow.code();
  ResultUse use = {is_calculated_with(flow, call)};
  const uint32_t end = end_of_chain(flow, call);
  const Operand sum = code.instructions[end - 1].to;

  for (uint32_t pc = call + 1; pc < end && code.is_live(end, sum); ++pc) {
    const Operand other = other_operand(code.instructions[pc], code.instructions[pc - 1].to);
    if (is_register(other) && (other == sum || !code.is_live(end, other))) use.end_of_sum = end;
    if (other == sum) use.score = sum;
  }
  return use;
}

// A sum of numbers cannot raise and changes only its register, so it may be run early, and even in vain.
bool may_be_hoisted(const ControlFlow& flow, Region over, Operand other) {
  const Code& code = flow.code();
  const uint32_t sum = over.end;
  const Operand result = code.instructions[sum].to;
  if (!has(code.facts[sum], Fact::cannot_raise_itself) || !has(code.facts[sum], Fact::runs_no_method) ||
      is_excused(code, sum) || flow.loop_of(sum) != flow.loop_of(over.begin - 1) ||
      !flow.dominates(over.begin - 1, sum))
    return false;

  const auto checks = [&](uint32_t pc) { return code.instructions[pc].op == Op::check_bound; };
  const auto needs_old_value = [&](const auto& exit) {
    return exit.second != sum && code.is_live(exit.second, result);
  };
  return readers_in(code, over, result).empty() && writers_in(code, over, result).empty() &&
         (!is_register(other) || (writers_in(code, over, other).empty() &&
                                  std::ranges::none_of(readers_in(code, over, other), checks))) &&
         std::ranges::none_of(flow.exits_of(over), needs_old_value);
}

// The function that the instruction certainly calls, if it has no cells.
std::optional<Value> known_callee(const Pass& pass, uint32_t call) {
  const Code& code = pass.code;
  Value callee = code.constant(code.instructions[call].a);
  if (const std::optional<uint32_t> definition =
          only_definition(pass.flow, call, code.instructions[call].a)) {
    const Instruction& now = code.instructions[*definition];
    const bool is_fixed = now.op == Op::load_global && has(code.facts[*definition], Fact::is_assigned_once);
    if (is_fixed && static_cast<size_t>(now.c) < pass.globals.size()) callee = pass.globals[now.c];
    if (now.op == Op::move) callee = code.constant(now.a);
  }
  return callee.is(Type::function) && callee.is_constant() ? std::optional(callee) : std::nullopt;
}

// The place of its `return`, if it runs straight there, with one wide draw and no other call on the way.
std::optional<uint32_t> end_of_helper(const Code& helper) {
  if (!helper.may_draw || helper.takes_rest || helper.takes_named || !helper.handlers.empty())
    return std::nullopt;

  int draws = 0;
  for (uint32_t pc = 0; pc < kLongestHelper && !is_excused(helper, pc); ++pc) {
    const Op op = helper.instructions[pc].op;
    if (op == Op::return_value) return draws == 1 ? std::optional(pc) : std::nullopt;

    const bool is_simple = op == Op::move || op == Op::binary || op == Op::in_place || op == Op::unary ||
                           op == Op::load_global || op == Op::get_item;
    if (!is_simple && !may_draw_widely(helper, pc)) break;
    draws += is_simple ? 0 : 1;
  }
  return std::nullopt;
}

// A value for each parameter, if the call gives them plainly.
std::optional<std::vector<Operand>> arguments_for(const Pass& pass, CodeEditor& editor, uint32_t call,
                                                  Value function) {
  const Object& object = pass.program.store().object(function);
  const std::vector<Parameter>& parameters = pass.program.code(object.tag).parameters;
  const OperandList& list = pass.code.lists[pass.code.instructions[call].c];
  if (list.is_spread || list.is_tail || !list.keywords.empty() || list.operands.size() > parameters.size())
    return std::nullopt;

  std::vector<Operand> arguments = list.operands;
  for (size_t index = 0; index < parameters.size(); ++index) {
    const bool is_given = index < list.operands.size();
    if (is_given ? !parameters[index].by_position : !parameters[index].default_index) return std::nullopt;
    if (!is_given) arguments.push_back(editor.constant(object.items[*parameters[index].default_index]));
  }
  return arguments;
}

// Each result gets a register of its own, so the helper's variables are only names for operands.
void write_inline(const Pass& pass, CodeEditor& editor, uint32_t call, const Code& helper,
                  std::vector<Operand> operands) {
  operands.resize(helper.registers.size(), kNoOperand);
  const auto renamed = [&](Operand operand) {
    return operand == kNoOperand ? operand
           : operand < 0         ? editor.constant(helper.constant(operand))
                                 : operands[operand];
  };

  const uint32_t end = *end_of_helper(helper);
  const Operand result = pass.code.instructions[call].to;
  for (uint32_t pc = 0; pc < end; ++pc) {
    Instruction now = helper.instructions[pc];
    if (now.op == Op::call) {
      OperandList list = {.keywords = helper.lists[now.c].keywords,
                          .library_name = helper.lists[now.c].library_name};
      std::ranges::transform(helper.lists[now.c].operands, std::back_inserter(list.operands), renamed);
      now.c = editor.add_list(std::move(list));
    }
    now.a = renamed(now.a);
    now.b = renamed(now.b);

    const bool gives_result = pc + 1 == end && now.to == helper.instructions[end].a;
    now.to = operands[helper.instructions[pc].to] = gives_result ? result : editor.add_register();
    editor.emit_foreign(now, call, helper.spans[pc], helper.facts[pc]);
  }
  if (const Operand returned = renamed(helper.instructions[end].a); returned != result)
    editor.emit({.op = Op::move, .to = result, .a = returned}, call);
}

}  // namespace

bool inline_a_wide_draw(const Pass& pass) {
  for (uint32_t pc = 0; pc < pass.code.instructions.size(); ++pc) {
    if (pass.code.instructions[pc].op != Op::call || !library_call_at(pass.code, pc).empty()) continue;
    const std::optional<Value> callee = known_callee(pass, pc);
    const Code* helper = callee ? &pass.program.code(pass.program.store().object(*callee).tag) : nullptr;
    if (helper == nullptr || !end_of_helper(*helper)) continue;

    CodeEditor editor(pass.code);
    const std::optional<std::vector<Operand>> arguments = arguments_for(pass, editor, pc, *callee);
    if (!arguments) continue;

    editor.keep({0, pc});
    editor.drop(pc);
    write_inline(pass, editor, pc, *helper, *arguments);
    editor.keep({pc + 1, pass.all().end});
    editor.finish();
    return true;
  }
  return false;
}

bool hoist_a_sum(const Pass& pass) {
  const Code& code = pass.code;
  for (uint32_t draw = 0; draw < code.instructions.size(); ++draw) {
    if (!may_draw_widely(code, draw)) continue;
    const uint32_t end = end_of_chain(pass.flow, draw);
    const Operand step = code.instructions[end - 1].to;
    const std::vector<uint32_t> uses = uses_of(pass.flow, end - 1);
    if (uses.size() != 1 || uses[0] <= end || only_definition(pass.flow, uses[0], step) != end - 1) continue;

    const uint32_t sum = uses[0];
    if (!is_additive(code.instructions[sum]) || !carries_on(code, sum, step) ||
        !may_be_hoisted(pass.flow, {end, sum}, other_operand(code.instructions[sum], step)))
      continue;

    CodeEditor editor(pass.code);
    editor.keep({0, end});
    editor.emit_foreign(code.instructions[sum], draw, code.spans[sum], code.facts[sum]);
    editor.keep({end, sum});
    editor.drop(sum);
    editor.keep({sum + 1, pass.all().end});
    editor.finish();
    return true;
  }
  return false;
}

std::vector<ResultUse> find_result_uses(const ControlFlow& flow) {
  const Code& code = flow.code();
  std::vector<ResultUse> uses(code.instructions.size());
  for (uint32_t pc = 0; pc < uses.size(); ++pc) {
    const Instruction& now = code.instructions[pc];
    if ((now.op == Op::call || now.op == Op::call_method) && now.to != kNoOperand)
      uses[pc] = use_of_result(flow, pc);
  }
  return uses;
}

}  // namespace statesum
