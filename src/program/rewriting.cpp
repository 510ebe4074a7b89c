#include "program/rewriting.h"

#include "program/compiler/names.h"
#include "program/errors.h"
#include "program/slicing.h"

namespace statesum {
namespace {

Node assignment(const std::string& name, const Node& value, Span span) {
  return {Kind::assign, span, "", {{Kind::name, span, name}, value}};
}

// False if the statement does not assign to the name.
bool replace_assigned(Node& statement, const std::string& name, const Node& value) {
  Names assigned;
  for (const Node* target : targets_of(statement)) add_target_names(*target, assigned);
  if (!assigned.contains(name)) return false;

  const Node& target = statement[0];
  Node& source = statement.children.back();
  if (statement.children.size() == 2 && target.is(Kind::name)) {
    source = value;
    return true;
  }
  const bool is_matched = statement.children.size() == 2 && source.is(Kind::tuple) &&
                          source.children.size() == target.children.size();
  for (size_t i = 0; is_matched && i < target.children.size(); ++i) {
    if (!target[i].is(Kind::name, name)) continue;
    source.children[i] = value;
    return true;
  }

  // The other targets of `a = b = 0` keep their value.
  const Span span = statement.span;
  statement = {Kind::block, span, "", {statement, assignment(name, value, span)}};
  return true;
}

void replace_returns(Node& node, const Node& outcome, bool sets_result) {
  if (opens_scope(node)) return;
  for (Node& child : node.children) replace_returns(child, outcome, sets_result);
  if (!node.is(Kind::return_statement)) return;

  const Node returned = node[0].is(Kind::absent) ? Node{Kind::constant, node.span, "None"} : node[0];
  const Node replaced = {Kind::return_statement, node.span, "", {outcome}};
  node = sets_result ? Node{Kind::block, node.span, "", {assignment("result", returned, node.span), replaced}}
                     : replaced;
}

}  // namespace

bool replace_first_assignment(Node& block, const std::string& name, const Node& value) {
  if (opens_scope(block)) return false;
  if (block.is(Kind::assign)) return replace_assigned(block, name, value);

  // `if len(sys.argv) > 1: n = int(sys.argv[1])`, with its default in the other branch.
  const bool asks_command_line = block.is(Kind::if_statement) && find_node(block[0], [](const Node& node) {
                                                                   return node.text == "argv";
                                                                 }) != nullptr;
  if (asks_command_line && ScopeNames(block).assigned == Names{name}) {
    block = assignment(name, value, block.span);
    return true;
  }
  return std::ranges::any_of(block.children,
                             [&](Node& child) { return replace_first_assignment(child, name, value); });
}

void replace_outcome(const Node& module, Node& function, const Node& outcome) {
  Node& body = function.children[1];
  const bool has_own_result =
      !gives_value(function) && ScopeNames::of_function(function).assigned.contains("result");
  body.children.push_back({Kind::return_statement, function.span, "", {Node()}});
  replace_returns(body, outcome, !has_own_result);
  slice_function(module, function);
}

bool gives_value(const Node& function) {
  bool found = false;
  walk_scope(function[1], [&](const Node& node) {
    found |= node.is(Kind::return_statement) && !node[0].is(Kind::absent);
  });
  return found;
}

void expect_plain_function(const Node& function) {
  walk_scope(function[1], [&](const Node& node) {
    if (node.is(Kind::yield))
      throw unsupported("`yield` in the model itself", node.span).help("a model returns its outcome");
  });
  for (size_t i = 2; i < function.children.size(); ++i) {
    const Node& decorator = function[i].is(Kind::call) ? function[i][0] : function[i];
    if (!is_one_of(decorator.text, {"njit", "jit"})) {
      throw unsupported(fmt::format("the decorator `{}` on the model itself", decorator.span.text()),
                        decorator.span)
          .help("remove it, or call the decorated function from a plain one");
    }
  }
}

}  // namespace statesum
