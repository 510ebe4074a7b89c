#include "program/rewrites/outcome.h"

#include "program/compiler/names.h"

namespace statesum {
namespace {

Node assignment(const std::string& name, const Node& value, Span span) {
  return {Kind::assign, span, "", {{Kind::name, span, name}, value}};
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

void replace_outcome(Node& function, const Node& outcome) {
  Node& body = function.children[1];
  const bool has_own_result =
      !gives_value(function) && ScopeNames::of_function(function).assigned.contains("result");
  body.children.push_back({Kind::return_statement, function.span, "", {Node()}});
  replace_returns(body, outcome, !has_own_result);
}

bool gives_value(const Node& function) {
  bool found = false;
  walk_scope(function[1], [&](const Node& node) {
    found |= node.is(Kind::return_statement) && !node[0].is(Kind::absent);
  });
  return found;
}

}  // namespace statesum
