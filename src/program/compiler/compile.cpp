#include "program/compiler/compile.h"

#include "program/analysis/effects.h"
#include "program/analysis/exception_types.h"
#include "program/compiler/function_compiler.h"

namespace statesum {

ModuleCompiler::ModuleCompiler(Program& program, const Node& module, const analysis::Effects& effects) {
  const ScopeNames names(module);
  module_ =
      std::make_unique<Module>(Module{program, names.imports, names.assigned, names_bound_anywhere(module)});
  module_->exception_bases = exception_bases(module);
  program.prelude().know_exceptions(module_->exception_bases);

  module_->prints_in_full = effects.runs_text_methods();
  module_->may_have_fractions = has_node(
      module, [](const Node& node) { return node.text == "fractions" || node.is(Kind::name, "Fraction"); });
  if (!program.shortcuts().has(Shortcut::inlining)) module_->rebound.emplace(kEveryName);

  module_->globals.merge(declared_globals(module));
}

ModuleCompiler::~ModuleCompiler() = default;

const Names& ModuleCompiler::globals() const {
  return module_->globals;
}

bool ModuleCompiler::is_undefined(const std::string& name) const {
  const auto offers_it = [&](const std::string& module) { return is_offered_by(module, name); };
  return !is_global(name) && !module_->imports.names.contains(name) &&
         traits_of("builtins." + name) == nullptr &&
         std::ranges::none_of(module_->imports.starred_modules, offers_it);
}

void ModuleCompiler::add_global(std::string name) {
  module_->globals.insert(std::move(name));
}

Value ModuleCompiler::compile(const Node& statement) {
  Code& code = module_->program.add_code();
  FunctionCompiler(*module_, code).compile_top_level(statement);
  return module_->program.store().immutable(Type::function, {}, code.index);
}

Value compile_constant_expression(Program& program, const Node& expression) {
  Module context = {program, {}, {}, names_bound_anywhere(expression)};
  context.imports.names = {{"math", "math"}, {"Fraction", "fractions.Fraction"}, {"inf", "math.inf"}};

  Code& code = program.add_code();
  FunctionCompiler(context, code)
      .compile_top_level({Kind::return_statement, expression.span, "", {expression}});
  return program.store().immutable(Type::function, {}, code.index);
}

}  // namespace statesum
