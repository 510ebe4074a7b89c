#include "program/compiler/compile.h"

#include "program/compiler/exception_types.h"
#include "program/compiler/folding.h"
#include "program/compiler/function_compiler.h"

namespace statesum {

Value compile_top_level(Program& program, const Node& module, const Node& as_written) {
  const Effects effects(as_written);
  const ScopeNames names(module);
  Module context = {program, &effects, names.imports, names.assigned, names_bound_anywhere(module)};
  context.exception_bases = exception_bases(module);
  walk(module, [&](const Node& node) {
    if (node.is(Kind::global)) {
      for (const Node& name : node.children) context.globals.insert(name.text);
    }
    return true;
  });

  Code& code = program.add_code();
  FunctionCompiler(context, code).compile_top_level(module);
  return program.store().immutable(Type::function, {}, code.index);
}

Value compile_constant_expression(Program& program, const Node& expression) {
  Module context = {program, nullptr, {}, {}, names_bound_anywhere(expression)};
  context.imports.names = {{"math", "math"}, {"Fraction", "fractions.Fraction"}, {"inf", "math.inf"}};

  Code& code = program.add_code();
  FunctionCompiler(context, code)
      .compile_top_level({Kind::return_statement, expression.span, "", {expression}});
  return program.store().immutable(Type::function, {}, code.index);
}

Value prelude_constant(Program& program, std::string_view module, const Node& expression) {
  if (!expression.is(Kind::name)) return fold_constant(program.store(), expression).value();
  const std::optional<Value> member = program.library(module, expression.text);
  return member ? *member : program.library("builtins", expression.text).value();
}

Value declare_prelude_function(Program& program, std::string_view module, const Node& function, Code& code) {
  Values defaults;
  for (const Node& parameter : function[0].children) {
    if (!parameter[1].is(Kind::absent)) defaults.push_back(prelude_constant(program, module, parameter[1]));
  }
  return program.store().immutable(Type::function, defaults, code.index);
}

void compile_prelude_function(Program& program, std::string_view module, const Node& function, Code& code) {
  const Module context = {program, nullptr, {}, {}, names_bound_anywhere(function), std::string(module)};
  FunctionCompiler(context, code).compile_function(function, {});
}

}  // namespace statesum
