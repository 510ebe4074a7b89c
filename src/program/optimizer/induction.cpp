#include "program/optimizer/induction.h"

#include <algorithm>

#include "program/bytecode/definitions.h"
#include "program/bytecode/instructions.h"
#include "program/optimizer/ownership.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

// With it, even one of numpy's booleans is taken for a number. Two of those would not add up as numbers.
bool is_plain_number(Value constant) {
  return constant.is_rational() && !constant.is(Type::boolean);
}

}  // namespace

std::optional<Value> Induction::slope(uint32_t pc, Operand operand) {
  const std::vector<uint32_t> writers =
      is_register(operand) ? writers_in(code_, loop_.span, operand) : std::vector<uint32_t>();
  if (writers.empty()) return kZero;

  const std::set<uint32_t> before = calculations_;
  if (const std::optional<Value> step = common_step(writers, operand); step && take_as_step(writers)) {
    variables_.insert(operand);
    return step;
  }
  calculations_ = before;

  const std::optional<uint32_t> definition = definition_in_pass(pc, operand);
  if (definition) calculations_.insert(*definition);
  return definition ? slope_of_result(*definition) : std::nullopt;
}

std::optional<Value> Induction::common_step(const std::vector<uint32_t>& writers, Operand variable) {
  const std::optional<Value> step = step_of(writers[0], variable);
  const auto is_same = [&](uint32_t writer) { return step_of(writer, variable) == step; };
  return step != kZero && std::ranges::all_of(writers, is_same) ? step : std::nullopt;
}

bool Induction::take_as_step(const std::vector<uint32_t>& places) {
  if (!skipped_steps_.empty()) return skipped_steps_ == places;
  if (places.size() > 1 || !flow_.runs_once_a_pass(loop_, places[0])) {
    const auto may_repeat = [&](uint32_t pc) {
      return flow_.loop_of(pc) != &loop_ || follows_any(pc, places);
    };
    if (!allows_redoing_ || has_steps_ || std::ranges::any_of(places, may_repeat)) return false;
    skipped_steps_ = places;
  }
  return has_steps_ = true;
}

// Whether a pass may come to the instruction by way of one of those.
bool Induction::follows_any(uint32_t pc, const std::vector<uint32_t>& places) const {
  std::set<uint32_t> earlier;
  for (std::vector<uint32_t> pending = {pc}; !pending.empty();) {
    const uint32_t next = pending.back();
    pending.pop_back();
    if (next == loop_.head()) continue;
    for (const ControlFlow::Arrival arrival : flow_.arrivals_at(next)) {
      if (earlier.insert(arrival.from).second) pending.push_back(arrival.from);
    }
  }
  return std::ranges::any_of(places, [&](uint32_t place) { return earlier.contains(place); });
}

// The instruction of the same pass that has given the operand its value.
std::optional<uint32_t> Induction::definition_in_pass(uint32_t pc, Operand operand) const {
  const std::optional<uint32_t> definition = only_definition(flow_, pc, operand);
  return definition && *definition < pc && flow_.runs_once_a_pass(loop_, *definition) ? definition
                                                                                      : std::nullopt;
}

// How much the instruction's result is above the variable, which only the loop's one step changes.
std::optional<Value> Induction::step_of(uint32_t pc, Operand variable) {
  const Instruction& now = code_.instructions[pc];
  calculations_.insert(pc);
  if (now.op == Op::move) return offset_from(variable, pc, now.a);
  if (!is_additive(now) || !has(code_.facts[pc], Fact::runs_no_method)) return std::nullopt;

  const Operator operation{now.variant};
  const bool is_swapped = operation == Operator::add && now.a < 0;
  const Value amount = code_.constant(is_swapped ? now.a : now.b);
  const std::optional<Value> offset = offset_from(variable, pc, is_swapped ? now.b : now.a);
  return offset && is_plain_number(amount) ? std::optional(calculate(store_, operation, *offset, amount))
                                           : std::nullopt;
}

std::optional<Value> Induction::offset_from(Operand variable, uint32_t pc, Operand operand) {
  if (operand == variable) return kZero;
  const std::optional<uint32_t> definition = definition_in_pass(pc, operand);
  return definition ? step_of(*definition, variable) : std::nullopt;
}

std::optional<Value> Induction::slope_of_result(uint32_t pc) {
  const Instruction& now = code_.instructions[pc];
  if (has(code_.facts[pc], Fact::is_steady)) return kZero;
  if (now.op == Op::move) return slope(pc, now.a);
  if (library_call_at(code_, pc) == "builtins.len" && code_.lists[now.c].operands.size() == 1)
    return slope_of_length(pc, code_.lists[now.c].operands[0]);

  // A sum that cannot raise is one of Python's own numbers.
  const Value constant = code_.constant(now.a < 0 ? now.a : now.b);
  const bool is_arithmetic = is_plain_number(constant) || has(code_.facts[pc], Fact::cannot_raise_itself);
  if (now.op != Op::binary || !is_arithmetic || !has(code_.facts[pc], Fact::runs_no_method))
    return std::nullopt;

  const std::optional<Value> left = slope(pc, now.a);
  const std::optional<Value> right = left ? slope(pc, now.b) : std::nullopt;
  const bool scales = Operator{now.variant} == Operator::multiply && is_plain_number(constant);
  if (!right || (!is_additive(now) && !scales)) return std::nullopt;

  const Value result = scales ? product_of(store_, now.a < 0 ? *right : *left, constant)
                              : calculate(store_, Operator{now.variant}, *left, *right);
  return result != kZero || (*left == kZero && *right == kZero) ? std::optional(result) : std::nullopt;
}

std::optional<Value> Induction::slope_of_length(uint32_t pc, Operand list) {
  const std::optional<Provenance> provenance =
      is_register(list) ? provenance_of(flow_, pc, list) : std::nullopt;
  const auto updates = [&](uint32_t writer) { return is_additive(code_.instructions[writer]); };
  if (!provenance || !std::ranges::all_of(writers_in(code_, loop_.span, list), updates)) return std::nullopt;
  for (const uint32_t maker : provenance->makers) {
    const Instruction& made = code_.instructions[maker];
    if (made.op != Op::build || Type{made.variant} != Type::list || loop_.span.holds(maker))
      return std::nullopt;
  }

  int64_t growth = 0;
  for (const auto& [reader, held] : provenance->readers) {
    const Instruction& now = code_.instructions[reader];
    if (only_measures(code_, reader, held) || now.op == Op::branch ||
        (now.op == Op::get_item && now.b != held))
      continue;

    const std::optional<int64_t> items = growth_at(reader, held);
    if (!items) return std::nullopt;
    if (!loop_.span.holds(reader)) continue;
    if (!take_as_step({reader})) return std::nullopt;
    growth += *items;
  }
  return Value::small(growth);
}

// How many items the instruction adds to the list, if that is all that it does with it. It cannot raise.
std::optional<int64_t> Induction::growth_at(uint32_t pc, Operand list) const {
  const Instruction& now = code_.instructions[pc];
  Operand added = kNoOperand;
  if (now.op == Op::call_method && now.a == list) {
    const OperandList& arguments = code_.lists[now.c];
    if (arguments.is_spread || !arguments.keywords.empty() || arguments.operands.size() != 1 ||
        arguments.operands[0] == list)
      return std::nullopt;

    const std::string_view method = store_.text(code_.constant(now.b));
    if (method == "append") return 1;
    if (method == "extend") added = arguments.operands[0];
  }
  if (is_additive(now) && Operator{now.variant} == Operator::add && now.to == list)
    added = now.a == list ? now.b : now.a;

  const std::optional<std::vector<Operand>> display =
      added != list ? list_display(flow_, pc, added) : std::nullopt;
  return display ? std::optional(std::ssize(*display)) : std::nullopt;
}

}  // namespace statesum
