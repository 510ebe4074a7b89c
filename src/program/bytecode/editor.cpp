#include "program/bytecode/editor.h"

#include <algorithm>
#include <utility>

#include "base/invariant.h"

namespace statesum {
namespace {

constexpr uint32_t kNotPlaced = UINT32_MAX;

}  // namespace

CodeEditor::CodeEditor(Code& code)
    : code_(code),
      entries_like_(code.instructions.size()),
      positions_(code.instructions.size(), kNotPlaced),
      copies_({{{0, 0}, 0}}) {}

CodeEditor::Label CodeEditor::new_label() {
  positions_.push_back(kNotPlaced);
  return static_cast<Label>(positions_.size() - 1);
}

void CodeEditor::place(Label label) {
  STATESUM_INVARIANT(positions_[label] == kNotPlaced);
  positions_[label] = entries_.size();
}

void CodeEditor::keep(uint32_t pc) {
  Instruction instruction = code_.instructions[pc];
  if (jumps(instruction.op)) instruction.c = label_of(instruction.c);
  replace(pc, instruction);
  entries_.back().facts = code_.facts[pc];
}

void CodeEditor::keep(Region region) {
  for (uint32_t pc = region.begin; pc < region.end; ++pc) keep(pc);
}

void CodeEditor::replace(uint32_t pc, Instruction instruction) {
  drop(pc);
  emit(instruction, pc);
}

void CodeEditor::drop(uint32_t pc) {
  place(label_of(pc));
}

void CodeEditor::emit(Instruction instruction, uint32_t like) {
  emit_foreign(instruction, like, code_.spans[like], 0);
}

void CodeEditor::emit_foreign(Instruction instruction, uint32_t like, Span span, Facts facts) {
  entries_like_[like].push_back(entries_.size());
  entries_.push_back({instruction, span, facts, copy_});
}

void CodeEditor::begin_copy(Region region) {
  copy_ = copies_.size();
  copies_.push_back({region, static_cast<Label>(positions_.size())});
  positions_.resize(positions_.size() + region.end - region.begin + 1, kNotPlaced);
}

void CodeEditor::end_copy() {
  drop(copies_[copy_].region.end);
  copy_ = 0;
}

Operand CodeEditor::add_register(Register::Role role, std::string name) {
  code_.registers.push_back({role, std::move(name)});
  return static_cast<Operand>(code_.registers.size() - 1);
}

Operand CodeEditor::constant(Value value) {
  const size_t index = std::ranges::find(code_.constants, value) - code_.constants.begin();
  if (index == code_.constants.size()) code_.constants.push_back(value);
  return ~static_cast<Operand>(index);
}

int32_t CodeEditor::add_list(OperandList list) {
  code_.lists.push_back(std::move(list));
  return static_cast<int32_t>(code_.lists.size() - 1);
}

std::vector<std::pair<Region, uint32_t>> CodeEditor::runs_of(Region region, uint32_t target) const {
  std::vector<uint32_t> members;
  for (uint32_t pc = region.begin; pc < region.end; ++pc)
    std::ranges::copy(entries_like_[pc], std::back_inserter(members));
  std::ranges::sort(members);

  std::vector<std::pair<Region, uint32_t>> runs;
  for (const uint32_t member : members) {
    const uint32_t position = positions_[copies_[entries_[member].copy].label_of(target)];
    if (runs.empty() || runs.back().first.end != member || runs.back().second != position)
      runs.push_back({{member, member}, position});
    ++runs.back().first.end;
  }
  return runs;
}

template <class Rule>
void CodeEditor::carry_over(std::vector<Rule>& rules) const {
  for (Rule& rule : std::exchange(rules, {})) {
    for (const auto& [region, target] : runs_of(rule.region, rule.target)) {
      rules.push_back(rule);
      rules.back().region = region;
      rules.back().target = target;
    }
  }
}

// Such a region leads nowhere, so its runs may be cut where copies meet. That changes nothing about them.
void CodeEditor::carry_over(std::vector<Region>& regions) const {
  for (const Region region : std::exchange(regions, {})) {
    for (const auto& [run, target] : runs_of(region, 0)) regions.push_back(run);
  }
}

void CodeEditor::finish() {
  carry_over(code_.handlers);
  carry_over(code_.fallbacks);
  carry_over(code_.parts);
  carry_over(code_.inlined_generators);
  carry_over(code_.open_loops);

  code_.spans.clear();
  code_.instructions.clear();
  code_.facts.clear();
  code_.live.clear();
  for (Entry& entry : entries_) {
    if (jumps(entry.instruction.op)) {
      STATESUM_INVARIANT(positions_[entry.instruction.c] < entries_.size());
      entry.instruction.c = static_cast<int32_t>(positions_[entry.instruction.c]);
    }
    code_.instructions.push_back(entry.instruction);
    code_.spans.push_back(entry.span);
    code_.facts.push_back(entry.facts);
  }
}

}  // namespace statesum
