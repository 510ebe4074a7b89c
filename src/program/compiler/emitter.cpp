#include "program/compiler/emitter.h"

namespace statesum {

Operand Emitter::emit(Instruction instruction, Span span) {
  code_.instructions.push_back(instruction);
  code_.spans.push_back(span);
  code_.facts.push_back(facts_);
  return instruction.to;
}

Emitter::Label Emitter::new_label() {
  labels_.push_back(0);
  return static_cast<Label>(labels_.size() - 1);
}

void Emitter::place(Label label) {
  labels_[label] = position();
}

Operand Emitter::constant(Value value) {
  const auto [entry, fresh] = constants_.emplace(value.bits(), ~static_cast<Operand>(code_.constants.size()));
  if (fresh) code_.constants.push_back(value);
  return entry->second;
}

int32_t Emitter::add_list(OperandList list) {
  code_.lists.push_back(std::move(list));
  return static_cast<int32_t>(code_.lists.size() - 1);
}

Operand Emitter::add_register(Register::Role role, std::string name) {
  code_.registers.push_back({role, std::move(name)});
  return static_cast<Operand>(code_.registers.size() - 1);
}

Operand Emitter::temporary() {
  if (temporaries_in_use_ == temporaries_.size())
    temporaries_.push_back(add_register(Register::Role::temporary));
  return temporaries_[temporaries_in_use_++];
}

void Emitter::finish() {
  for (Instruction& instruction : code_.instructions) {
    if (jumps(instruction.op)) instruction.c = static_cast<int32_t>(labels_[instruction.c]);
  }
}

}  // namespace statesum
