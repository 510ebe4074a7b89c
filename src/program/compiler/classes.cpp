// Plain classes: attributes and methods, without inheritance.
#include "program/compiler/function_compiler.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

// These would change what attributes or the making of an instance mean.
bool is_refused_member(std::string_view name) {
  return is_one_of(name, {"__new__", "__getattr__", "__getattribute__", "__setattr__", "__delattr__",
                          "__del__", "__get__", "__set__", "__iter__", "__index__", "__int__", "__float__"});
}

}  // namespace

void FunctionCompiler::define_class(const Node& node) {
  // An exception is known by its name alone.
  if (module_.exception_bases.contains(node.text)) return;

  const Node& bases = node[0];
  if (!bases.children.empty() && !(bases.children.size() == 1 && bases[0].is(Kind::name, "object"))) {
    fail(unsupported("inheritance", bases[0].span)
             .help("give the class its own copy of the methods that it needs"));
  }
  if (node.children.size() > 2)
    fail(unsupported("a decorator on a class", node[2].span).help("write its __init__ out"));

  const Operand owner = call_library("objects._class", {text(node.text)}, node.span);
  class_scope_ = {ScopeNames(node[1]).assigned};
  for (const Node& statement : node[1].children) define_member(statement, owner);
  class_scope_.reset();
  store_name(node.text, owner, node.span);
}

void FunctionCompiler::define_member(const Node& statement, Operand owner) {
  if (statement.is(Kind::pass) || (statement.is(Kind::expression) && statement[0].children.empty())) return;

  const auto is_walrus = [](const Node& node) { return node.is(Kind::walrus); };
  const bool is_value = statement.is(Kind::assign) && statement.children.size() == 2 &&
                        statement[0].is(Kind::name) && find_node(statement, is_walrus) == nullptr;
  const std::string& name = is_value ? statement[0].text : statement.text;
  if (!is_value && !statement.is(Kind::function)) {
    if (statement.is(Kind::broken)) this->statement(statement);
    fail(unsupported("anything but methods and plain assignments in a class", statement.span));
    return;
  }
  if (is_refused_member(name)) fail(unsupported(fmt::format("`{}`", name), statement.span));

  const Operand member = out_.add_register(Register::Role::temporary);
  move(member, is_value ? value(statement[1]) : decorated_function(statement), statement.span);
  class_scope_->members[name] = member;
  emit({.op = Op::set_attribute, .a = owner, .b = text(name), .c = member}, statement.span);
}

// Nothing if the name means what it does around the class.
std::optional<Operand> FunctionCompiler::load_member(const Node& name) {
  if (!class_scope_ || !class_scope_->assigned.contains(name.text)) return std::nullopt;
  if (const auto member = class_scope_->members.find(name.text); member != class_scope_->members.end())
    return member->second;

  // Python would pass over the function's variable, and look for a global.
  if (find_variable(name.text) == nullptr) return std::nullopt;
  return fail(
      unsupported("reading a function's variable in a class that assigns to the same name", name.span));
}

}  // namespace statesum
