#include "program/compiler/prelude.h"

#include <ranges>

#include "program/compiler/folding.h"
#include "program/compiler/function_compiler.h"
#include "program/library/library.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

struct PreludeModule {
  PreludeModule(std::string_view module, std::string_view text)
      : file(fmt::format("<{}>", module), std::string(text)), tree(syntax::parse_module(file)) {
    for (const Node& statement : tree.children) {
      if (statement.is(Kind::function)) definitions[statement.text] = &statement;
      if (statement.is(Kind::assign)) definitions[statement[0].text] = &statement;
      imports.add(statement);
    }
  }

  SourceFile file;
  Node tree;
  Imports imports;
  std::map<std::string, const Node*, std::less<>> definitions;
};

Value prelude_constant(Program& program, std::string_view module, const Node& expression) {
  if (!expression.is(Kind::name)) return fold_constant(program.store(), expression).value();
  const std::optional<Value> member = program.library(module, expression.text);
  return member ? *member : program.library("builtins", expression.text).value();
}

class CompiledPrelude : public Prelude {
 public:
  std::optional<Value> find(Program& program, std::string_view module, std::string_view name) override {
    const PreludeModule* found = parsed(module);
    if (found == nullptr) return std::nullopt;
    if (const auto import = found->imports.names.find(name); import != found->imports.names.end())
      return program.library(import->second);

    const auto entry = found->definitions.find(name);
    if (entry == found->definitions.end()) return std::nullopt;
    const Node& definition = *entry->second;
    if (definition.is(Kind::assign)) return prelude_constant(program, module, definition[1]);
    return functions_.contains(&definition) ? functions_.at(&definition)
                                            : compile(program, module, definition);
  }

  std::vector<std::string> names(std::string_view module) override {
    const PreludeModule* found = parsed(module);
    if (found == nullptr) return {};
    const auto names = std::views::keys(found->definitions);
    return {names.begin(), names.end()};
  }

 private:
  const PreludeModule* parsed(std::string_view module) {
    if (const auto known = modules_.find(module); known != modules_.end()) return &known->second;
    const std::optional<std::string_view> text = prelude_text(module);
    return text ? &modules_.try_emplace(std::string(module), module, *text).first->second : nullptr;
  }

  // The function is known before its body is compiled, so that it may call itself.
  Value compile(Program& program, std::string_view module, const Node& function) {
    Code& code = program.add_code();
    Values defaults;
    for (const Node& parameter : function[0].children) {
      if (!parameter[1].is(Kind::absent)) defaults.push_back(prelude_constant(program, module, parameter[1]));
    }
    const Value value = functions_[&function] =
        program.store().immutable(Type::function, defaults, code.index);

    const Module context = {program, {}, {}, names_bound_anywhere(function), std::string(module)};
    FunctionCompiler(context, code).compile_function(function, {});
    return value;
  }

  std::map<std::string, PreludeModule, std::less<>> modules_;
  std::map<const Node*, Value> functions_;
};

}  // namespace

std::unique_ptr<Prelude> make_prelude() {
  return std::make_unique<CompiledPrelude>();
}

}  // namespace statesum
