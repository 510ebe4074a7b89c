#include "program/filled_lists.h"

#include <span>

namespace statesum {
namespace {

struct Blank {
  Node item;
  const Node* length;
  bool is_array;
};

bool is_literal(const Node& node) {
  return node.is(Kind::number) || node.is(Kind::constant);
}

// `[0] * n` or `np.zeros(n)`.
std::optional<Blank> blank_made_by(const Node& value, const Effects& effects, const Names& hidden) {
  if (value.is(Kind::binary, "*") && value[0].is(Kind::list) && value[0].children.size() == 1 &&
      is_literal(value[0][0])) {
    return Blank{value[0][0], &value[1], false};
  }
  const bool is_zeros = value.is(Kind::call) && value.children.size() == 2 &&
                        effects.library_name(value[0], hidden) == "numpy.zeros";
  return is_zeros ? std::optional(Blank{{Kind::number, value.span, "0"}, &value[1], true}) : std::nullopt;
}

void replace_item(Node& node, const std::string& list, const std::string& index, const Node& variable) {
  if (node.is(Kind::subscript) && node[0].is(Kind::name, list) && node[1].is(Kind::name, index))
    node = {Kind::name, node.span, variable.text};
  for (Node& part : node.children) replace_item(part, list, index, variable);
}

bool may_leave_pass(const Node& node, bool is_in_inner_loop) {
  if (node.is(Kind::return_statement) || node.is(Kind::del) || opens_scope(node)) return true;
  if (!is_in_inner_loop && (node.is(Kind::break_statement) || node.is(Kind::continue_statement))) return true;

  const size_t body = node.is(Kind::for_loop) ? 2 : node.is(Kind::while_loop) ? 1 : SIZE_MAX;
  return std::ranges::any_of(node.children, [&](const Node& part) {
    return may_leave_pass(part,
                          is_in_inner_loop || static_cast<size_t>(&part - node.children.data()) == body);
  });
}

void rewrite(Node& making, Node& loop, const Blank& blank) {
  const std::string name = making[0].text;
  const Node& range = loop[1];
  const bool covers_it = range.is(Kind::call) && range[0].is(Kind::name, "range") &&
                         range.children.size() == 2 && range[1].span.text() == blank.length->span.text();
  if (!covers_it || !loop[0].is(Kind::name) || !loop[3].children.empty() || may_leave_pass(loop[2], false))
    return;

  const Span span = making.span;
  const Node item = {Kind::name, span, "<item of " + name + ">"};
  Node body = loop[2];
  replace_item(body, name, loop[0].text, item);
  if (!mentions(body, item.text) || mentions(body, name) || mentions(body, loop[0].text)) return;

  const Node stored =
      blank.is_array ? Node{Kind::call, span, "", {library_node("builtins.float", span), item}} : item;
  const Node append = {Kind::call, span, "", {{Kind::attribute, span, "append", {making[0]}}, stored}};
  body.children.insert(body.children.begin(), {Kind::assign, span, "", {item, blank.item}});
  body.children.push_back({Kind::expression, span, "", {append}});
  loop.children[2] = std::move(body);

  if (blank.is_array) {
    const Node array = {Kind::call,
                        span,
                        "",
                        {library_node("builtins._array", span), making[0], {Kind::string, span, "float"}}};
    loop = {Kind::block, loop.span, "", {loop, {Kind::assign, span, "", {making[0], array}}}};
  }
  making.children[1] = {Kind::list, span};
}

}  // namespace

void append_instead_of_filling(Node& block, const Effects& effects, const Names& hidden) {
  for (Node& making : block.children) {
    if (!making.is(Kind::assign) || making.children.size() != 2 || !making[0].is(Kind::name)) continue;
    const std::optional<Blank> blank = blank_made_by(making[1], effects, hidden);
    if (!blank || !(blank->length->is(Kind::name) || blank->length->is(Kind::number))) continue;

    // No function may see the list while it is too short.
    const auto captures_it = [&](const Node& node) {
      return (is_function(node) || node.is(Kind::comprehension, "generator")) &&
             free_names(node).contains(making[0].text);
    };
    const auto is_lazy_before = [&](const Node& statement) {
      return find_node(statement, captures_it) != nullptr && (&statement < &making || opens_scope(statement));
    };
    if (std::ranges::any_of(block.children, is_lazy_before) || effects.is_reassigned(making[0].text) ||
        effects.is_reassigned(blank->length->text))
      continue;

    for (Node& later : std::span(&making + 1, block.children.data() + block.children.size())) {
      if (later.is(Kind::for_loop) && mentions(later, making[0].text)) {
        rewrite(making, later, *blank);
        break;
      }
      if (!later.is(Kind::assign) || mentions(later, making[0].text) ||
          ScopeNames(later).assigned.contains(blank->length->text))
        break;
    }
  }
}

}  // namespace statesum
