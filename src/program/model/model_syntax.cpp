#include "program/model/model_syntax.h"

#include "base/collections.h"
#include "base/text.h"
#include "program/model/guarded_code.h"
#include "program/model/model_file.h"
#include "program/model/parameters.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

Failure unknown_parameter(const Node& module, const Node& function, const std::string& name) {
  const auto parameters = mapped(function[0].children, [](const Node& each) { return each[0].text; });

  std::vector<std::string> known = parameters;
  for (const Node* scope : {&module, &function[1]}) {
    walk_scope(*scope, [&](const Node& node) {
      if (node.is(Kind::assign) && node[0].is(Kind::name)) known.push_back(node[0].text);
    });
  }
  return fault(fmt::format("{} has no parameter `{}`, and nothing assigns to that name", function.text, name))
      .help(did_you_mean(name, known))
      .note(parameters.empty() ? "" : "its parameters are " + joined(parameters, ", "));
}

Failure unread_parameter(const std::string& name) {
  return fault(fmt::format("the parameter `{}` does not reach the model", name))
      .note("nothing reads the variable of that name");
}

}  // namespace

std::string given_name(const std::string& parameter) {
  return fmt::format("<{}>", parameter);
}

Node& function_in(Node& module, std::string_view name) {
  return module.children[find_function(module, name) - module.children.data()];
}

Node add_copy(Node& module, const std::string& name, const Names& given) {
  Node& function = function_in(module, name);
  const Span span = function.span;
  std::vector<Node> defaults;
  for (Node& parameter : function.children[0].children) {
    if (parameter[1].is(Kind::absent)) continue;
    const Node variable = name_node(fmt::format("<default of {}>", parameter[0].text), span);
    defaults.push_back(
        {Kind::assign, parameter.span, "", {variable, std::exchange(parameter.children[1], variable)}});
  }

  Node copy = {Kind::function, span, kModelName, {function[0], function[1]}};
  for (Node& parameter : copy.children[0].children) {
    if (!given.contains(parameter[0].text)) continue;
    parameter.children[1] = name_node(given_name(parameter[0].text), span);
    if (parameter.text == "/") parameter.text = "";
  }

  const auto place =
      module.children.insert(module.children.begin() + (&function - module.children.data()) + 1, copy);
  module.children.insert(place - 1, defaults.begin(), defaults.end());
  return copy;
}

void expect_no_yield(const Node& function) {
  walk_scope(function[1], [&](const Node& node) {
    if (node.is(Kind::yield))
      throw unsupported("`yield` in the model itself", node.span).help("a model returns its outcome");
  });
}

bool set_variable(Node& module, const std::string& model, const std::string& name) {
  const Node given = name_node(given_name(name), function_in(module, model).span);
  const auto reads_it = [&](const Node& statement) {
    return !is_main_guard(statement) && is_read_in(statement, name);
  };
  if (std::ranges::any_of(module.children, reads_it) && replace_first_assignments(module, name, given)) {
    Node& body = function_in(module, model).children[1];
    const auto uses_it_too = [&](const Node& statement) {
      return statement.text != model && opens_scope(statement) && is_read_in(statement, name);
    };
    if (ScopeNames(body).globals.contains(name) && std::ranges::none_of(module.children, uses_it_too))
      guard_assignments(body, name, given);
    return true;
  }

  Node& function = function_in(module, model);
  if (replace_first_assignments(function.children[1], name, given)) {
    return false;
  }
  if (ScopeNames(module).assigned.contains(name)) throw unread_parameter(name);
  throw unknown_parameter(module, function, name);
}

void expect_local_is_read(const Node& function, const std::string& name) {
  if (mentions(function[1], given_name(name)) && !is_read_in(function[1], name)) throw unread_parameter(name);
}

Node script_as_definition(const Node& script) {
  return {Kind::function, script.span, "the top level", {{Kind::parameters}, script}};
}

void set_script_variable(Node& script, const std::string& name) {
  if (!replace_first_assignments(script, name, name_node(given_name(name), script.span)))
    throw unknown_parameter(script, script_as_definition(script), name);
  if (!is_read_in(script, name)) throw unread_parameter(name);
}

}  // namespace statesum
