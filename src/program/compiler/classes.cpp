// Plain classes: attributes and methods, without inheritance.
#include "program/compiler/function_compiler.h"
#include "program/errors.h"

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
  std::map<std::string, Variable, std::less<>> members;
  for (const Node& statement : node[1].children) define_member(statement, owner, members);
  store_name(node.text, owner, node.span);
}

// The class's earlier members can be named in the values of later ones, but not within its methods.
void FunctionCompiler::define_member(const Node& statement, Operand owner,
                                     std::map<std::string, Variable, std::less<>>& members) {
  if (statement.is(Kind::pass) || (statement.is(Kind::expression) && statement[0].children.empty())) return;

  const bool is_value =
      statement.is(Kind::assign) && statement.children.size() == 2 && statement[0].is(Kind::name);
  const std::string& name = is_value ? statement[0].text : statement.text;
  if (!is_value && !statement.is(Kind::function)) {
    if (statement.is(Kind::broken)) this->statement(statement);
    fail(unsupported("anything but methods and plain assignments in a class", statement.span));
    return;
  }
  if (is_refused_member(name)) fail(unsupported(fmt::format("`{}`", name), statement.span));

  const auto outer = variables_;
  const bool sees_members = is_value && find_node(statement[1], is_function) == nullptr;
  for (const auto& [member, variable] : sees_members ? members : decltype(outer)())
    variables_[member] = variable;

  const Operand member = out_.add_register(Register::Role::temporary);
  move(member, is_value ? value(statement[1]) : decorated_function(statement), statement.span);
  variables_ = outer;

  members[name] = {member, false};
  emit({.op = Op::set_attribute, .a = owner, .b = text(name), .c = member}, statement.span);
}

}  // namespace statesum
