// What the passes of the optimizer have in common.
#pragma once

#include "program/bytecode/control_flow.h"
#include "program/bytecode/editor.h"
#include "program/library/program.h"

namespace statesum {

// A pass makes one change, through a CodeEditor, and gives true. It is then called again with the new code.
struct Pass {
  Program& program;
  Code& code;
  const ControlFlow& flow;
  ValueSpan globals;

  // Of a member of the library, named as "module.function".
  void emit_call(CodeEditor& editor, Operand to, const std::string& function, std::vector<Operand> arguments,
                 uint32_t like) const {
    const int32_t list = editor.add_list({.operands = std::move(arguments), .library_name = function});
    editor.emit({.op = Op::call, .to = to, .a = editor.constant(program.library(function)), .c = list}, like);
  }

  Region all() const { return {0, static_cast<uint32_t>(code.instructions.size())}; }
};

}  // namespace statesum
