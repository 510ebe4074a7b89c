#include "script/values/parts.h"

#include "script/values/spoiling.h"

namespace statesum::script {
namespace {

using analysis::Effect;
using analysis::PlaceId;
using analysis::PlaceSet;

}  // namespace

Parts::Parts(const Instance& instance) : effects_(instance.effects()) {
  walk(instance.tree(), [&](const Node& node) {
    if (!node.is(Kind::block)) nodes_[key_of(node.span)].push_back(&node);
    return true;
  });
}

const Effect& Parts::effect_of(const Part& part) {
  const auto [entry, is_new] = effects_of_parts_.try_emplace({key_of(part.span), part.is_operation});
  if (!is_new) return entry->second;

  const auto nodes = nodes_.find(key_of(part.span));
  if (nodes == nodes_.end()) {
    entry->second.flags = Effect::rewires;
    return entry->second;
  }
  for (const Node* node : nodes->second) {
    const bool is_statement = node->kind >= Kind::block;
    if (part.reg != kNoOperand && is_statement) continue;
    entry->second.add(part.is_operation ? effects_.of_itself(*node) : effects_.of(*node));
  }
  return entry->second;
}

std::optional<Parts::Running> Parts::innermost(Machine& machine,
                                               const std::function<bool(const Running&)>& may_leave) {
  const std::vector<Frame>& frames = machine.stack().frames;
  for (size_t level = frames.size(); level-- > 0;) {
    for (const Part& part : frames[level].code->parts) {
      if (!part.region.holds(frames[level].pc)) continue;
      const Running running = {level, part, effect_of(part)};
      const bool may_be_caught =
          running.effect.has(Effect::raises | Effect::fails) && machine.may_be_caught(level, part.region);
      if (!may_be_caught && !running.effect.has(Effect::rewires) && may_leave(running)) return running;
    }
  }
  return std::nullopt;
}

std::optional<Parts::Running> Parts::around(Machine& machine, size_t top) {
  for (size_t level = top + 1; level-- > 0;) {
    const Frame& frame = machine.stack().frames[level];
    for (const Part& part : frame.code->parts) {
      if (part.region.holds(frame.pc)) return Running{level, part, effect_of(part)};
    }
  }
  return std::nullopt;
}

void Parts::leave(Machine& machine, const Running& running, Value unknown) const {
  machine.unwind_to(running.level);
  if (!running.effect.writes.empty()) spoil(machine, effects_, running.effect.writes, unknown);

  Frame& frame = machine.stack().frames.back();
  // What the optimizer notes in a register of its own is not among the effects.
  for (uint32_t pc = running.part.region.begin; pc < running.part.region.end; ++pc) {
    const Instruction& skipped = frame.code->instructions[pc];
    if (skipped.op == Op::move && frame.code->registers[skipped.to].role == Register::Role::temporary)
      machine.stack().at(frame, skipped.to) = unknown;
  }
  frame.pc = running.part.target;
  if (running.part.reg != kNoOperand) machine.stack().at(frame, running.part.reg) = unknown;
}

Values Parts::spoil_attributes(Machine& machine, const Running& running, Value unknown) const {
  return script::spoil_attributes(machine, effects_, running.effect.writes, unknown);
}

bool Parts::may_set(const Running& running, std::string_view name) const {
  return std::ranges::any_of(running.effect.writes,
                             [&](PlaceId id) { return effects_.places()[id].name == name; });
}

std::vector<Span> Parts::text_of(const Running& running) const {
  std::vector<Span> text;
  if (!running.part.is_operation) text.push_back(running.part.span);
  for (const PlaceId id : effects_.places().of_kind(running.effect.callees, analysis::Place::Kind::function))
    text.push_back(effects_.places()[id].node->span);
  return text;
}

PlaceSet Parts::values_of(Span expression) const {
  PlaceSet values;
  if (const auto nodes = nodes_.find(key_of(expression)); nodes != nodes_.end()) {
    for (const Node* node : nodes->second) values.add(effects_.values_of(*node));
  }
  return values;
}

bool Parts::may_hold_numbers(Span expression) const {
  const PlaceSet inside = effects_.places().reach(
      values_of(expression), [&](PlaceId id) { return effects_.places()[id].is_data(); });
  return inside.meets({analysis::kBoolean, analysis::kInteger, analysis::kNumber, analysis::kScalar}) ||
         !effects_.places().of_kind(inside, analysis::Place::Kind::foreign).empty();
}

bool Parts::is_number(Span expression) const {
  return values_of(expression)
      .is_within({analysis::kBoolean, analysis::kInteger, analysis::kNumber, analysis::kScalar});
}

}  // namespace statesum::script
