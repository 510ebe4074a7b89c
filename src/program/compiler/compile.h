// From syntax to bytecode.
#pragma once

#include <string_view>

#include "program/program.h"
#include "syntax/tree.h"

namespace statesum {

// A function of no arguments that runs a block of top-level statements, whose names are globals.
// `as_written` has the same statements with all the functions at the top level, where the model is a script.
Value compile_top_level(Program& program, const syntax::Node& module, const syntax::Node& as_written);

// A function of no arguments that gives the value of an expression. It sees the built-ins, `math`, `Fraction`
// and `inf`.
Value compile_constant_expression(Program& program, const syntax::Node& expression);

// For Program, which compiles the prelude as it is needed.
Value prelude_constant(Program& program, std::string_view module, const syntax::Node& expression);
Value declare_prelude_function(Program& program, std::string_view module, const syntax::Node& function,
                               Code& code);
void compile_prelude_function(Program& program, std::string_view module, const syntax::Node& function,
                              Code& code);

}  // namespace statesum
