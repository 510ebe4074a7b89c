#pragma once

#include <unordered_map>

#include "base/scoped.h"
#include "program/bytecode/code.h"

namespace statesum {

// Writes one function's instructions, and hands out its registers, constants and labels.
class Emitter {
 public:
  using Label = int32_t;

  explicit Emitter(Code& code) : code_(code) {}

  uint32_t position() const { return static_cast<uint32_t>(code_.instructions.size()); }

  // Gives the instruction's `to`. The `c` of a jump or a branch is a Label.
  Operand emit(Instruction instruction, Span span);

  // While the result lasts, the instructions get these facts.
  Scoped<Facts> describing(Facts facts) { return {facts_, facts}; }

  Label new_label();
  void place(Label label);

  Operand constant(Value value);
  int32_t add_list(OperandList list);

  // A register for good.
  Operand add_register(Register::Role role, std::string name = "");

  // A register that is free again once the temporaries are released to an earlier mark.
  Operand temporary();
  size_t temporary_mark() const { return temporaries_in_use_; }
  void release_temporaries(size_t mark) { temporaries_in_use_ = mark; }

  // Turns labels into positions.
  void finish();

 private:
  Code& code_;
  Facts facts_ = 0;
  std::vector<uint32_t> labels_;
  std::unordered_map<uint64_t, Operand> constants_;
  std::vector<Operand> temporaries_;
  size_t temporaries_in_use_ = 0;
};

}  // namespace statesum
