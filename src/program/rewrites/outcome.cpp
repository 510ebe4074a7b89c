#include "program/rewrites/outcome.h"

#include "program/analysis/names.h"

namespace statesum {
namespace {

// No model can spell it, so it hides none of the model's variables.
const std::string kResultName = "the result";

Node with_result_renamed(Node node) {
  if (node.is(Kind::name, "result")) node.text = kResultName;
  for (Node& part : node.children) part = with_result_renamed(std::move(part));
  return node;
}

void replace_returns(Node& node, const Node& outcome) {
  if (opens_scope(node)) return;
  for (Node& child : node.children) replace_returns(child, outcome);
  if (!node.is(Kind::return_statement)) return;

  const Span span = node.span;
  const Node returned = node[0].is(Kind::absent) ? Node{Kind::constant, span, "None"} : node[0];
  node = {Kind::block,
          span,
          "",
          {{Kind::assign, span, "", {{Kind::name, span, kResultName}, returned}},
           {Kind::return_statement, span, std::string(kReturnsOutcome), {outcome}}}};
}

}  // namespace

void replace_outcome(Node& function, const Node& outcome) {
  Node& body = function.children[1];
  const bool has_own_result =
      !gives_value(function) && ScopeNames::of_function(function).assigned.contains("result");
  body.children.push_back({Kind::return_statement, function.span, "", {Node()}});
  replace_returns(body, has_own_result ? outcome : with_result_renamed(outcome));
}

bool gives_value(const Node& function) {
  return scope_has(function[1], [](const Node& node) {
    return node.is(Kind::return_statement) && !node[0].is(Kind::absent);
  });
}

}  // namespace statesum
