// Changes a function's bytecode so that it has fewer states, whichever way its source was spelt.
//
// That is done when the function is first called, since the top level has by then defined the helpers that it
// calls.
#pragma once

#include "program/library/program.h"

namespace statesum {

void optimize(Program& program, Code& code, ValueSpan globals);

// `globals` may be empty.
inline const Code& code_to_run(Program& program, uint32_t index, ValueSpan globals) {
  Code& code = program.edit_code(index);
  if (code.first_site == 0) optimize(program, code, globals);
  return code;
}

}  // namespace statesum
