#include "program/bytecode/definitions.h"

#include <functional>

#include "base/collections.h"
#include "program/bytecode/instructions.h"

namespace statesum {
namespace {

std::vector<uint32_t> where_in(Region region, const std::function<bool(uint32_t)>& test) {
  std::vector<uint32_t> found;
  for (uint32_t pc = region.begin; pc < region.end; ++pc) {
    if (test(pc)) found.push_back(pc);
  }
  return found;
}

// Goes backwards from `pc` along every way. `step(arrival, reg)` gives the register to go on with, or
// kNoOperand. False if some way comes to the start of the code.
template <class Step>
bool search_backwards(const ControlFlow& flow, uint32_t pc, Operand reg, Step step) {
  std::set<std::pair<uint32_t, Operand>> seen;
  for (std::vector<std::pair<uint32_t, Operand>> pending = {{pc, reg}}; !pending.empty();) {
    const auto [here, held] = take_last(pending);
    if (here == 0) return false;
    if (!seen.emplace(here, held).second) continue;

    for (const ControlFlow::Arrival& arrival : flow.arrivals_at(here)) {
      if (const Operand earlier = step(arrival, held); earlier != kNoOperand)
        pending.emplace_back(arrival.from, earlier);
    }
  }
  return true;
}

}  // namespace

std::optional<uint32_t> only_definition(const ControlFlow& flow, uint32_t pc, Operand operand) {
  std::set<uint32_t> found;
  const auto step = [&](const ControlFlow::Arrival& arrival, Operand reg) {
    if (!arrival.writes_happen || !writes(flow.code(), arrival.from, reg)) return reg;
    found.insert(arrival.from);
    return kNoOperand;
  };
  const bool is_one = is_register(operand) && search_backwards(flow, pc, operand, step) && found.size() == 1;
  return is_one ? std::optional(*found.begin()) : std::nullopt;
}

std::vector<uint32_t> uses_of(const ControlFlow& flow, uint32_t definition) {
  const Code& code = flow.code();
  const Operand reg = code.instructions[definition].to;

  std::set<uint32_t> reached;
  for (std::vector<uint32_t> pending = {definition + 1}; !pending.empty();) {
    const uint32_t pc = take_last(pending);
    if (!code.is_live(pc, reg) || !reached.insert(pc).second) continue;
    for_each_successor(code, pc, [&](uint32_t next, bool writes_happen) {
      if (!writes_happen || !writes(code, pc, reg)) pending.push_back(next);
    });
  }
  std::erase_if(reached, [&](uint32_t pc) { return !reads(code, pc, reg); });
  return {reached.begin(), reached.end()};
}

std::vector<uint32_t> readers_in(const Code& code, Region region, Operand reg) {
  return where_in(region, [&](uint32_t pc) { return reads(code, pc, reg); });
}

std::vector<uint32_t> writers_in(const Code& code, Region region, Operand reg) {
  return where_in(region, [&](uint32_t pc) { return writes(code, pc, reg); });
}

// A list that anything else reads may have changed since it was built.
std::optional<std::vector<Operand>> list_display(const ControlFlow& flow, uint32_t pc, Operand operand) {
  const std::optional<uint32_t> definition = only_definition(flow, pc, operand);
  if (!definition) return std::nullopt;

  const Instruction& build = flow.code().instructions[*definition];
  if (build.op != Op::build || Type{build.variant} != Type::list || uses_of(flow, *definition).size() != 1 ||
      flow.loop_of(*definition) != flow.loop_of(pc))
    return std::nullopt;
  return flow.code().lists[build.c].operands;
}

std::optional<Provenance> provenance_of(const ControlFlow& flow, uint32_t pc, Operand reg) {
  const Code& code = flow.code();
  Provenance provenance;
  const auto step = [&](const ControlFlow::Arrival& arrival, Operand held) {
    const Instruction& now = code.instructions[arrival.from];
    const bool is_updated = is_additive(now) && (now.a == held || (now.op == Op::binary && now.b == held));
    if (!arrival.writes_happen || !writes(code, arrival.from, held) || is_updated) {
      if (reads(code, arrival.from, held)) provenance.readers.emplace(arrival.from, held);
      return held;
    }

    if (now.op == Op::move && is_register(now.a) && !code.is_live(arrival.from + 1, now.a)) return now.a;
    provenance.makers.insert(arrival.from);
    return kNoOperand;
  };
  return search_backwards(flow, pc, reg, step) ? std::optional(provenance) : std::nullopt;
}

}  // namespace statesum
