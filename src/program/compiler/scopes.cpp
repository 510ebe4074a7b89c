// A function as a whole: its parameters, its variables, and what each name means in it.
#include "base/text.h"
#include "program/bytecode/liveness.h"
#include "program/compiler/compile.h"
#include "program/compiler/function_compiler.h"
#include "program/library/exports.h"
#include "program/library/traits.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

// Python's own, so that using one is not reported as a slip.
bool is_unsupported_builtin(std::string_view name) {
  return has_word(
      "open input raw_input eval exec compile id hash complex bytes bytearray globals locals vars dir exit "
      "quit slice oct ascii long __import__",
      name);
}

}  // namespace

namespace {

// Those that lie in no loop, and in no other function.
void add_unrepeated_functions(const Node& node, std::set<const Node*>& functions) {
  if (node.is(Kind::function) || node.is(Kind::lambda)) {
    functions.insert(&node);
  } else if (!node.is(Kind::for_loop) && !node.is(Kind::while_loop) && !node.is(Kind::comprehension)) {
    for (const Node& child : node.children) add_unrepeated_functions(child, functions);
  }
}

}  // namespace

FunctionCompiler::FunctionCompiler(const Module& module, Code& code, const FunctionCompiler* parent)
    : module_(module), store_(module.program.store()), code_(code), parent_(parent), out_(code) {
  code_.is_prelude = !module.prelude.empty();
  if (parent != nullptr) local_names_ = parent->local_names_;
}

void FunctionCompiler::compile_top_level(const Node& statements) {
  code_.name = "the top level";
  code_.is_top_level = true;
  code_.span = statements.span;
  add_unrepeated_functions(statements, made_once_);
  statement(statements);
  finish();
}

void FunctionCompiler::compile_function(const Node& function, const std::vector<std::string>& cells) {
  const bool is_expression = function.is(Kind::comprehension);
  const Node& body = is_expression ? function : function[1];
  code_.name = function.is(Kind::function) ? function.text : is_expression ? "a generator" : "a lambda";
  code_.span = function.span;
  code_.is_generator = is_expression || has_yield(body);
  code_.cell_count = cells.size();
  if (code_.name == kModelName) add_unrepeated_functions(body, made_once_);

  ScopeNames names = is_expression ? ScopeNames(Node()) : ScopeNames::of_function(function);
  if (is_expression) {
    code_.parameters.push_back({store_.string("iterator")});
    out_.add_register(Register::Role::temporary);
  } else {
    declare_parameters(function[0]);
  }
  for (const std::string& name : cells)
    variables_[name] = {out_.add_register(Register::Role::cell, name), true};

  const bool returns_generator = function.is(Kind::lambda) && body.is(Kind::comprehension, "generator");
  const Names captured = returns_generator ? free_names(body) : captured_names(body, module_.rebound);
  for (const std::string& name : names.assigned) declare(name, captured.contains(name), function.span);
  for (const std::string& name : names.nonlocals) {
    if (!variables_.contains(name))
      throw fault(fmt::format("no function around this one has a variable `{}`", name), function.span);
  }
  for (const std::string& name : names.globals) local_names_.erase(name);
  declared_globals_ = std::move(names.globals);
  walrus_targets_ = std::move(names.walrus_targets);
  imports_ = std::move(names.imports);
  code_.may_draw = !code_.is_generator && !code_.is_prelude && !has(body, Fact::never_draws);
  code_.recurs_purely = !code_.is_generator && has(function, Fact::recurs_purely);

  if (is_expression) {
    with_own_scope(function, [&] {
      clauses(function, 0, 0, kNoOperand,
              [&](Operand) { emit({.op = Op::yield_value, .a = value(function[0])}, function.span); });
    });
  } else if (function.is(Kind::lambda)) {
    return_value(body, body.span);
  } else {
    statement(body);
  }
  finish();
}

void FunctionCompiler::declare_parameters(const Node& parameters) {
  const auto add = [&](const Node& parameter) {
    variables_[parameter[0].text] = {out_.add_register(Register::Role::variable, parameter[0].text), false};
  };

  for (const Node& parameter : parameters.children) {
    if (parameter.text.starts_with('*')) continue;
    const bool has_default = !parameter[1].is(Kind::absent);
    code_.parameters.push_back({store_.string(parameter[0].text), parameter.text != "=",
                                parameter.text != "/",
                                has_default ? std::optional(code_.default_count++) : std::nullopt});
    add(parameter);
  }
  for (const Node& parameter : parameters.children) {
    if (!parameter.text.starts_with('*')) continue;
    (parameter.text == "*" ? code_.takes_rest : code_.takes_named) = true;
    add(parameter);
  }
}

// A parameter has its register already.
void FunctionCompiler::declare(const std::string& name, bool is_captured, Span span) {
  const bool is_parameter = variables_.contains(name);
  if (!is_parameter) variables_[name] = {out_.add_register(Register::Role::variable, name), false};
  local_names_.insert(name);
  if (!is_captured) return;

  Variable& variable = variables_[name];
  variable.is_cell = true;
  code_.registers[variable.reg].role = Register::Role::cell;
  emit({.op = Op::make_cell, .to = variable.reg, .a = is_parameter ? variable.reg : constant(Value())}, span);
}

void FunctionCompiler::finish() {
  emit({.op = Op::return_value, .a = constant(Value::none())}, code_.span);
  if (const std::optional<Epilogue> epilogue = std::exchange(epilogue_, std::nullopt)) {
    out_.place(epilogue->start);
    return_value(*epilogue->outcome, epilogue->outcome->span);
  }
  out_.finish();
  analyze(code_, store_.budget());
}

const FunctionCompiler::Variable* FunctionCompiler::find_variable(std::string_view name) const {
  const auto entry = variables_.find(name);
  return entry == variables_.end() ? nullptr : &entry->second;
}

bool FunctionCompiler::is_global(std::string_view name) const {
  for (const FunctionCompiler* scope = this; scope != nullptr; scope = scope->parent_) {
    if (scope->declared_globals_.contains(name)) return true;
    if (scope->imports_.names.contains(name)) return false;
  }
  return module_.globals.contains(name);
}

std::optional<std::string> FunctionCompiler::imported_name(const std::string& name) const {
  if (std::optional<std::string> member = library_node_name(name)) return member;
  for (const FunctionCompiler* scope = this;; scope = scope->parent_) {
    const Imports& imports = scope != nullptr ? scope->imports_ : module_.imports;
    if (const auto entry = imports.names.find(name); entry != imports.names.end()) return entry->second;
    if (scope == nullptr) break;
  }

  const bool is_private = name.starts_with('_') && !name.ends_with("__");
  if (is_private && !code_.is_prelude) return std::nullopt;

  const std::vector<std::string>& starred = module_.imports.starred_modules;
  for (auto module = starred.rbegin(); module != starred.rend(); ++module) {
    if (is_offered_by(*module, name)) return *module + "." + name;
  }
  if (code_.is_prelude && module_.program.library(module_.prelude, name)) return module_.prelude + "." + name;
  if (module_.program.library("builtins", name) || is_unsupported_builtin(name) ||
      traits_of("builtins." + name) != nullptr)
    return "builtins." + name;
  return std::nullopt;
}

// "random" or "random.randint", where the node certainly means that.
std::optional<std::string> FunctionCompiler::library_name(const Node& node) const {
  if (node.is(Kind::name)) {
    const bool is_in_class = class_scope_ && class_scope_->members.contains(node.text);
    return is_in_class || find_variable(node.text) != nullptr || is_global(node.text)
               ? std::nullopt
               : imported_name(node.text);
  }
  if (!node.is(Kind::attribute) || node.text.starts_with('_')) return std::nullopt;

  const std::optional<std::string> owner = library_name(node[0]);
  if (!owner) return std::nullopt;
  const size_t dot = owner->rfind('.');
  const bool is_in_module =
      dot != std::string::npos && module_.program.library(owner->substr(0, dot), owner->substr(dot + 1));
  return is_in_module && *owner != "numpy.random" ? std::nullopt : std::optional(*owner + "." + node.text);
}

Operand FunctionCompiler::load_library(const std::string& qualified, Span span) {
  const size_t dot = qualified.rfind('.');
  if (dot == std::string::npos)
    return constant(store_.immutable(Type::module, std::array{store_.string(qualified)}));

  if (is_obsolete(qualified)) miss_obsolete_name(qualified, span);
  const std::string module = qualified.substr(0, dot);
  const std::string name = qualified.substr(dot + 1);
  const bool is_script = module_.program.use() == Program::Use::script;
  if (is_script && qualified == "sys.argv") {
    const auto global = static_cast<int32_t>(module_.program.global(kArgumentsName));
    return emit({.op = Op::load_global, .to = out_.temporary(), .c = global}, span);
  }

  const bool prints = qualified == "builtins.print" && module_.prints_in_full && !is_script;
  if (const std::optional<Value> member = module_.program.library(module, prints ? "_print_in_full" : name))
    return constant(*member);

  // What Python certainly has is an error only where it is needed.
  const Failure missing = module_.program.missing_from_library(module, name).at(span);
  return traits_of(qualified) != nullptr ? constant(store_.unknown(missing)) : fail(missing);
}

Operand FunctionCompiler::load_outside_class(const Node& name, Operand to) {
  if (const Variable* variable = find_variable(name.text)) {
    if (variable->is_cell)
      return emit({.op = Op::load_cell, .to = target_or_temporary(to), .a = variable->reg}, name.span);
    emit({.op = Op::check_bound, .a = variable->reg}, name.span);

    // A walrus later in the same expression must not change a value that has been read.
    return walrus_targets_.contains(name.text) ? copy_of(variable->reg, name.span) : variable->reg;
  }
  if (is_global(name.text)) {
    const auto global = static_cast<int32_t>(module_.program.global(name.text));
    return emit({.op = Op::load_global, .to = target_or_temporary(to), .c = global}, name.span);
  }
  if (const std::optional<std::string> qualified = imported_name(name.text))
    return load_library(*qualified, name.span);

  if (module_.exception_bases.contains(name.text))
    return fail(
        unsupported(fmt::format("`{}` other than after `raise` or `except`", name.text)).at(name.span));

  std::vector<std::string> known(local_names_.begin(), local_names_.end());
  known.insert(known.end(), module_.globals.begin(), module_.globals.end());
  for (const auto& [imported, source] : module_.imports.names) known.push_back(imported);
  std::ranges::move(module_.program.library_names("builtins"), std::back_inserter(known));
  known.insert(known.end(), {"True", "False", "None"});

  std::string help = did_you_mean(name.text, known);
  for (const std::string_view module :
       {"copy", "heapq", "collections", "itertools", "fractions", "math", "statesum", "random"}) {
    if (is_exported(module, name.text)) help = fmt::format("add `from {} import {}`", module, name.text);
    if (module == name.text) help = fmt::format("add `import {}`", module);
  }
  return fail(raised("NameError", "`{}` is not defined", name.text).unsure().help(help).at(name.span));
}

void FunctionCompiler::store_name(const std::string& name, Operand value, Span span) {
  if (is_member(name)) return store_member(name, value, span);
  const Variable* variable = find_variable(name);
  if (variable == nullptr) {
    // A global that is deleted uncovers the built-in of its name.
    if (value < 0 && !code_.constants[~value].is_bound() && is_builtin_name(name))
      value = load_library("builtins." + name, span);
    emit({.op = Op::store_global, .a = value, .c = static_cast<int32_t>(module_.program.global(name))}, span);
  } else if (variable->is_cell) {
    emit({.op = Op::store_cell, .a = variable->reg, .b = value}, span);
  } else {
    move(variable->reg, value, span);
  }
}

// The register of a target that is a variable of this function alone, and otherwise kNoOperand.
Operand FunctionCompiler::plain_register(const Node& target) const {
  const Variable* variable =
      target.is(Kind::name) && !is_member(target.text) ? find_variable(target.text) : nullptr;
  return variable != nullptr && !variable->is_cell ? variable->reg : kNoOperand;
}

Operand FunctionCompiler::make_closure(const Node& function) {
  OperandList parts;
  if (!function.is(Kind::comprehension)) {
    for (const Node& parameter : function[0].children) {
      if (!parameter[1].is(Kind::absent)) parts.operands.push_back(value(parameter[1]));
    }
  }

  const Names own_globals = function.is(Kind::function) ? ScopeNames::of_function(function).globals : Names();
  std::vector<std::string> cells;
  for (const std::string& name : closure_names(function)) {
    const Variable* variable = find_variable(name);
    if (variable == nullptr || own_globals.contains(name)) continue;
    cells.push_back(name);
    parts.operands.push_back(variable->reg);
  }

  Code& code = module_.program.add_code();
  code.is_made_once = made_once_.contains(&function);
  FunctionCompiler(module_, code, this).compile_function(function, cells);
  if (parts.operands.empty()) return constant(store_.immutable(Type::function, {}, code.index));
  return emit({.op = Op::make_function,
               .to = out_.temporary(),
               .a = constant(Value::small(code.index)),
               .c = out_.add_list(parts)},
              function.span);
}

void FunctionCompiler::mark_counter(Operand reg, std::string name, bool falls) {
  std::optional<CounterId>& counter = code_.registers[reg].counter;
  if (!counter) counter = module_.program.add_counter(std::move(name));
  module_.program.counters()[*counter].only_falls &= falls;
}

bool FunctionCompiler::may_draw(const Node& node) const {
  return code_.is_prelude ? module_.prelude.ends_with("random") : !has(node, Fact::never_draws);
}

Operand FunctionCompiler::fail(Failure failure) {
  code_.failures.push_back(std::move(failure));
  emit({.op = Op::fail, .c = static_cast<int32_t>(code_.failures.size() - 1)}, code_.span);
  return constant(Value::none());
}

}  // namespace statesum
