// Writes a function's instructions anew, in order, from its old ones and from new ones.
//
// Each instruction stands for an old one, whose place in the source it takes, and whose handlers and other
// regions it lies in. So a pass never has to mend those.
#pragma once

#include <string>
#include <vector>

#include "program/bytecode/code.h"

namespace statesum {

class CodeEditor {
 public:
  // That of an old instruction is its position.
  using Label = int32_t;

  // The code stays as it is until `finish`, but for its registers, constants and lists.
  explicit CodeEditor(Code& code);

  Label new_label();
  void place(Label label);

  // Each also places the label of the old instruction.
  void keep(uint32_t pc);
  void keep(Region region);
  void replace(uint32_t pc, Instruction instruction);
  void drop(uint32_t pc);

  // It has no facts.
  void emit(Instruction instruction, uint32_t like);

  // For one that comes from elsewhere, and keeps its own place in the source.
  void emit_foreign(Instruction instruction, uint32_t like, Span span, Facts facts);

  // Between these two, the labels of the region and of its end are those of a second copy of it.
  void begin_copy(Region region);
  void end_copy();

  // Where a jump to the old instruction now leads.
  Label label_of(uint32_t pc) const { return copies_[copy_].label_of(pc); }

  Operand add_register(Register::Role role = Register::Role::temporary, std::string name = "");
  Operand constant(Value value);
  int32_t add_list(OperandList list);

  // Liveness has to be worked out again afterwards.
  void finish();

 private:
  struct Copy {
    Region region;
    Label first_label;

    Label label_of(uint32_t pc) const {
      const bool is_within = region.begin <= pc && pc <= region.end;
      return static_cast<Label>(is_within ? first_label + pc - region.begin : pc);
    }
  };

  struct Entry {
    Instruction instruction;
    Span span;
    Facts facts;
    size_t copy;
  };

  // The runs of new instructions that stand for those of the region, each with where they go for that target.
  std::vector<std::pair<Region, uint32_t>> runs_of(Region region, uint32_t target) const;

  template <class Rule>
  void carry_over(std::vector<Rule>& rules) const;
  void carry_over(std::vector<Region>& regions) const;

  Code& code_;
  std::vector<Entry> entries_;
  std::vector<std::vector<uint32_t>> entries_like_;  // by old instruction
  std::vector<uint32_t> positions_;                  // by label
  std::vector<Copy> copies_;                         // the first is the code itself
  size_t copy_ = 0;
};

}  // namespace statesum
