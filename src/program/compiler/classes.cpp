// A class's body runs in the function around it, with a register for each member. The prelude then makes the
// class.
#include <algorithm>

#include "program/compiler/function_compiler.h"
#include "program/operations/runtime.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

const std::string kOwnClass = "__class__";

// Whether the statement may leave one of its names without a value.
bool may_skip_names(const Node& statement) {
  if (opens_scope(statement)) return false;
  return !statement.is(Kind::assign) || has_kind(statement, Kind::walrus);
}

}  // namespace

void FunctionCompiler::define_class(const Node& node) {
  // An exception is known by its name alone.
  if (module_.exception_bases.contains(node.text)) return;

  std::vector<Operand> decorators;
  for (const Node& decorator : std::span(node.children).subspan(2))
    decorators.push_back(copy_of(value(decorator), decorator.span));
  const Operand owner = call_library("classes._class", class_header(node), node.span);

  const auto outer_variables = variables_;
  std::optional<ClassScope> outer_scope = std::exchange(class_scope_, std::nullopt);
  if (mentions(node[1], kOwnClass)) {
    variables_.erase(kOwnClass);
    declare(kOwnClass, true, node.span);
    store_name(kOwnClass, owner, node.span);
  }
  class_scope_ = {ScopeNames(node[1]).assigned};
  for (const Node& member : node[1].children) class_statement(member);
  std::vector<Operand> contents = class_contents(node);
  class_scope_ = std::move(outer_scope);
  variables_ = outer_variables;

  contents.insert(contents.begin(), owner);
  call_library("classes._finish", contents, node.span);
  store_name(node.text, decorate(node, decorators, owner), node.span);
}

// Its qualified name, its bases and its metaclass.
std::vector<Operand> FunctionCompiler::class_header(const Node& node) {
  std::vector<Operand> bases;
  Operand metaclass = constant(Value::none());
  for (const Node& base : node[0].children) {
    if (base.is(Kind::keyword, "metaclass")) {
      metaclass = value(base[0]);
    } else if (base.is(Kind::keyword) || base.is(Kind::starred) || base.is(Kind::double_starred)) {
      fail(unsupported("this argument of a class", base.span));
    } else if (base.is(Kind::name) && module_.exception_bases.contains(base.text)) {
      fail(unsupported("a class of exceptions that has members or several bases", node.span));
    } else {
      bases.push_back(value(base));
    }
  }
  // One of an imported file has that file's name in front.
  const std::string name = node.text.substr(node.text.rfind('.') + 1);
  return {text(node[0].text + name), build(Type::tuple, bases, node.span), metaclass};
}

void FunctionCompiler::class_statement(const Node& member) {
  const ScopeNames names(member);
  if (!names.globals.empty() || !names.nonlocals.empty() || !names.imports.names.empty())
    fail(unsupported("`global`, `nonlocal` and `import` in the body of a class", member.span));
  if (!member.is(Kind::pass) && !member.is(Kind::assign) && !annotated_names(member).empty())
    fail(unsupported("an annotation within a compound statement of a class", member.span));

  if (may_skip_names(member)) {
    for (const std::string& name : names.assigned) {
      if (!class_scope_->members.contains(name)) store_member(name, constant(kNothingYet), member.span);
      class_scope_->uncertain.insert(name);
    }
  }
  statement(member);
}

// The names in the order of their assignments, their values, and the annotations.
std::vector<Operand> FunctionCompiler::class_contents(const Node& node) {
  Values names;
  std::vector<Operand> values;
  for (const std::string& name : class_scope_->order) {
    if (name.starts_with('<')) continue;
    names.push_back(store_.string(name));
    values.push_back(class_scope_->members.at(name));
  }
  Values annotations;
  for (const auto& [name, marker] : annotated_names(node[1]))
    annotations.push_back(store_.pair(store_.string(name), store_.string(marker)));
  return {constant(store_.tuple(names)), build(Type::tuple, values, node.span),
          constant(store_.tuple(annotations))};
}

void FunctionCompiler::store_member(const std::string& name, Operand value, Span span) {
  const auto [member, is_new] = class_scope_->members.try_emplace(name, kNoOperand);
  if (is_new) member->second = out_.add_register(Register::Role::temporary);
  if (!class_scope_->uncertain.contains(name)) class_scope_->order.push_back(name);
  const bool deletes = value < 0 && !code_.constants[~value].is_bound();
  move(member->second, deletes ? constant(kNothingYet) : value, span);
}

// Nothing if the name means what it does around the class.
std::optional<Operand> FunctionCompiler::load_member(const Node& name) {
  if (!is_member(name.text)) return std::nullopt;
  const auto load_global = [&] {
    // Python would pass over the function's variable, and look for a global.
    if (find_variable(name.text) == nullptr) return load_outside_class(name, kNoOperand);
    return fail(
        unsupported("reading a function's variable in a class that assigns to the same name", name.span));
  };
  const auto member = class_scope_->members.find(name.text);
  if (member == class_scope_->members.end()) return load_global();

  const Operand result = copy_of(member->second, name.span);
  if (!class_scope_->uncertain.contains(name.text)) return result;
  const Label done = out_.new_label();
  jump_unless_nothing_yet(result, done, name.span);
  move(result, load_global(), name.span);
  out_.place(done);
  return result;
}

}  // namespace statesum
