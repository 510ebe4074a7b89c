#include "program/optimizer/ownership.h"

#include <algorithm>

#include "program/bytecode/definitions.h"
#include "program/bytecode/instructions.h"
#include "program/library/traits.h"

namespace statesum {
namespace {

bool calls_maker(const Code& code, uint32_t pc) {
  const Traits* traits = traits_of(library_call_at(code, pc));
  if (traits == nullptr || traits->has(Traits::may_give_first) || traits->has(Traits::lazy)) return false;
  return traits->has(Traits::repeats) || traits->result == Traits::Result::items;
}

bool takes_slice(const ControlFlow& flow, uint32_t pc) {
  const Code& code = flow.code();
  if (code.instructions[pc].op != Op::get_item || !has(code.facts[pc], Fact::runs_no_method)) return false;

  const std::optional<uint32_t> index = only_definition(flow, pc, code.instructions[pc].b);
  return index && code.instructions[*index].op == Op::build &&
         Type{code.instructions[*index].variant} == Type::slice;
}

bool owns_source(const ControlFlow& flow, uint32_t begin) {
  const Code& code = flow.code();
  const Operand source = code.instructions[begin].a;
  if (!is_register(source) || code.is_live(begin + 1, source)) return false;

  const std::optional<Provenance> provenance = provenance_of(flow, begin, source);
  return provenance &&
         std::ranges::all_of(
             provenance->makers,
             [&](uint32_t pc) { return makes_new_sequence(code, pc) || takes_slice(flow, pc); }) &&
         std::ranges::all_of(provenance->readers, [&](const auto& reader) {
           return only_measures(code, reader.first, reader.second);
         });
}

}  // namespace

bool makes_new_sequence(const Code& code, uint32_t pc) {
  const Instruction& now = code.instructions[pc];
  if (now.op == Op::build) return Type{now.variant} == Type::list;
  return now.op == Op::binary ? has(code.facts[pc], Fact::runs_no_method) : calls_maker(code, pc);
}

bool only_measures(const Code& code, uint32_t pc, Operand reg) {
  const Instruction& now = code.instructions[pc];
  if (now.op == Op::check_bound) return true;
  return library_call_at(code, pc) == "builtins.len" && code.lists[now.c].operands == std::vector{reg};
}

void mark_owned_sources(Code& code, const ControlFlow& flow) {
  for (uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    Instruction& now = code.instructions[pc];
    if (now.op == Op::begin_loop && (now.variant & kMayDraw) != 0 && owns_source(flow, pc))
      now.variant |= kOwnsSource;
  }
}

}  // namespace statesum
