#include "program/compiler/prelude.h"

#include <ranges>

#include "base/collections.h"
#include "base/scoped.h"
#include "program/analysis/exception_types.h"
#include "program/compiler/folding.h"
#include "program/compiler/function_compiler.h"
#include "program/containers/attributes.h"
#include "program/library/exports.h"
#include "program/library/library.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

struct PreludeModule {
  PreludeModule(std::string_view module, std::string_view text)
      : file(fmt::format("<{}>", module), std::string(text)), tree(syntax::parse_module(file)) {
    for (const Node& statement : tree.children) {
      if (opens_scope(statement)) definitions[statement.text] = &statement;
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

// A function whose body is still to be compiled.
struct Waiting {
  const Node* function;
  Code* code;
  std::string module;
};

Value declare_function(Program& program, std::string_view module, const Node& function,
                       std::vector<Waiting>& waiting) {
  Code& code = program.add_code();
  waiting.push_back({&function, &code, std::string(module)});
  Values defaults;
  for (const Node& parameter : function[0].children) {
    if (!parameter[1].is(Kind::absent)) defaults.push_back(prelude_constant(program, module, parameter[1]));
  }
  return program.store().immutable(Type::function, defaults, code.index);
}

Value declare_method(Program& program, std::string_view module, const Node& method,
                     std::vector<Waiting>& waiting) {
  const Value function = declare_function(program, module, method, waiting);
  if (method.children.size() == 2) return function;
  const MethodTag tag = method[2].text == "property"      ? kProperty
                        : method[2].text == "classmethod" ? kClassMethod
                                                          : kStaticMethod;
  return program.store().constant(Type::method, std::array{function, Value::none(), Value::none()}, tag);
}

// A class of the prelude is a constant. It has at most one base, and its members are methods and constants.
Value declare_class(Program& program, std::string_view module, const Node& definition,
                    std::vector<Waiting>& waiting) {
  Store& store = program.store();
  Values lineage = {store.string(definition.text)};
  if (!definition[0].children.empty()) {
    lineage.push_back(prelude_constant(program, module, definition[0][0]));
    std::ranges::copy(ancestors_of(store, lineage[1]), std::back_inserter(lineage));
  }

  Values items = {kLineage, store.tuple(lineage)};
  for (const Node& member : definition[1].children) {
    if (member.is(Kind::function))
      insert_attribute(items, store.string(member.text), declare_method(program, module, member, waiting));
    if (member.is(Kind::assign))
      insert_attribute(items, store.string(member[0].text), prelude_constant(program, module, member[1]));
  }
  return store.constant(Type::user_class, items);
}

class CompiledPrelude : public Prelude {
 public:
  std::optional<Value> find(Program& program, std::string_view module, std::string_view name) override {
    const PreludeModule* found = parsed(module);
    if (found == nullptr) return std::nullopt;
    if (const auto import = found->imports.names.find(name); import != found->imports.names.end()) {
      const std::string_view member = import->second;
      const size_t dot = member.rfind('.');
      // A replacement can import what it replaces.
      return module == "samples" ? program.original(member.substr(0, dot), member.substr(dot + 1))
                                 : program.library(member);
    }

    const auto entry = found->definitions.find(name);
    if (entry == found->definitions.end()) return std::nullopt;
    const Node& definition = *entry->second;
    if (definition.is(Kind::assign)) return prelude_constant(program, module, definition[1]);
    if (const auto known = made_.find(&definition); known != made_.end()) return known->second;

    // One declaration may need others. All are known before any body is compiled, so that it may refer to
    // them.
    std::vector<Waiting> own;
    const Value value = declare(program, module, definition, waiting_ != nullptr ? *waiting_ : own);
    made_[&definition] = value;
    for (const auto& [function, code, home] : own) {
      const Module context = {program, {}, {}, names_bound_anywhere(*function), home, exceptions_};
      FunctionCompiler(context, *code).compile_function(*function, {});
    }
    return value;
  }

  void know_exceptions(const ExceptionBases& bases) override { exceptions_ = bases; }

  std::vector<std::string> names(std::string_view module) override {
    const PreludeModule* found = parsed(module);
    if (found == nullptr) return {};
    std::vector<std::string> names = keys_of(found->definitions);

    // A module also imports helpers for its own use, which Python's does not have. An array's imports are its
    // methods.
    std::ranges::copy_if(
        std::views::keys(found->imports.names), std::back_inserter(names),
        [&](const std::string& name) { return is_exported(module, name) || module == "ndarray"; });
    return names;
  }

 private:
  Value declare(Program& program, std::string_view module, const Node& definition,
                std::vector<Waiting>& waiting) {
    const Scoped declaring(waiting_, &waiting);
    return definition.is(Kind::function) ? declare_function(program, module, definition, waiting)
                                         : declare_class(program, module, definition, waiting);
  }

  const PreludeModule* parsed(std::string_view module) {
    if (const auto known = modules_.find(module); known != modules_.end()) return &known->second;
    const std::optional<std::string_view> text = prelude_text(module);
    return text ? &modules_.try_emplace(std::string(module), module, *text).first->second : nullptr;
  }

  std::map<std::string, PreludeModule, std::less<>> modules_;
  std::map<const Node*, Value> made_;
  std::vector<Waiting>* waiting_ = nullptr;  // of the outermost declaration that is under way
  ExceptionBases exceptions_ = exception_bases(Node());
};

}  // namespace

std::unique_ptr<Prelude> make_prelude() {
  return std::make_unique<CompiledPrelude>();
}

}  // namespace statesum
