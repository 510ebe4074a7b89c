#include "program/rewrites/filled_lists.h"

#include <span>

namespace statesum {
namespace {

using analysis::Effects;

struct Blank {
  Node item;
  const Node* length;
  bool is_array;
};

bool is_scalar_literal(const Node& node) {
  return node.is(Kind::number) || node.is(Kind::constant);
}

// `[0] * n` or `np.zeros(n)`.
std::optional<Blank> blank_made_by(const Node& value, const Effects& effects) {
  if (value.is(Kind::binary, "*") && value[0].is(Kind::list) && value[0].children.size() == 1 &&
      is_scalar_literal(value[0][0])) {
    return Blank{value[0][0], &value[1], false};
  }
  const bool is_zeros =
      value.is(Kind::call) && value.children.size() == 2 && effects.library_name(value[0]) == "numpy.zeros";
  return is_zeros ? std::optional(Blank{{Kind::number, value.span, "0"}, &value[1], true}) : std::nullopt;
}

void replace_item(Node& node, const std::string& list, const std::string& index, const Node& variable) {
  if (node.is(Kind::comprehension)) return;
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

// An item of an array is one of numpy's numbers. That cannot show where it is only set, added to or scaled.
bool is_only_stored(const Node& node, const Node& item) {
  const bool is_stored =
      node.is(Kind::assign) || (node.is(Kind::augmented) && is_one_of(node.text, {"+", "-", "*"}));
  if (is_stored && node.children.size() == 2 && node[0].is(Kind::name, item.text))
    return !mentions(node[1], item.text);
  return !node.is(Kind::name, item.text) &&
         std::ranges::all_of(node.children, [&](const Node& part) { return is_only_stored(part, item); });
}

// An array turns what is stored in it into a float.
void cast_stores(Node& node, const Node& item) {
  for (Node& part : node.children) cast_stores(part, item);
  if (!node.is(Kind::assign) && !node.is(Kind::augmented)) return;
  if (!node[0].is(Kind::name, item.text)) return;

  const Node cast = {Kind::call, node.span, "", {library_node("builtins.float", node.span), item}};
  node = {Kind::block, node.span, "", {node, {Kind::assign, node.span, "", {item, cast}}}};
}

bool rewrite(Node& making, Node& loop, const Blank& blank, const Effects& effects) {
  const std::string name = making[0].text;
  const Node& range = loop[1];
  const bool covers_it = range.is(Kind::call) && effects.library_name(range[0]) == "builtins.range" &&
                         range.children.size() == 2 && range[1].span.text() == blank.length->span.text();
  if (!covers_it || !loop[0].is(Kind::name) || !loop[3].children.empty() || may_leave_pass(loop[2], false) ||
      effects.of(loop[2]).writes.meets(effects.of(loop[0]).writes))
    return false;

  const Span span = making.span;
  const Node item = {Kind::name, span, "<item of " + name + ">"};
  Node body = loop[2];
  replace_item(body, name, loop[0].text, item);
  if (!mentions(body, item.text) || mentions(body, name) || mentions(body, loop[0].text) ||
      (blank.is_array && !is_only_stored(body, item)))
    return false;

  if (blank.is_array) cast_stores(body, item);
  const Node append = {Kind::call, span, "", {{Kind::attribute, span, "append", {making[0]}}, item}};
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

  // A length below 0 is still an error.
  const Node zero = {Kind::number, span, "0"};
  const Node is_negative = {
      Kind::comparison, span, "", {*blank.length, {Kind::comparator, span, "<", {zero}}}};
  const Node empty = {Kind::list, span};
  making.children[1] =
      blank.is_array ? Node{Kind::conditional, span, "", {is_negative, making[1], empty}} : empty;
  return true;
}

// No function may see the list while it is too short, or assign to its variable.
bool is_seen_early(const Node& block, const Node& making) {
  const std::string& name = making[0].text;
  const auto captures_it = [&](const Node& node) {
    if (node.is(Kind::global) || node.is(Kind::nonlocal)) return mentions(node, name);
    return (is_function(node) || node.is(Kind::comprehension, "generator")) &&
           free_names(node).contains(name);
  };
  return std::ranges::any_of(block.children, [&](const Node& statement) {
    return find_node(statement, captures_it) != nullptr && (&statement < &making || opens_scope(statement));
  });
}

// The loop that next uses the list, if only assignments that keep its length lie between.
Node* loop_after(Node& block, Node& making, const Blank& blank, const Effects& effects) {
  const analysis::PlaceSet length = effects.of(*blank.length).reads;
  for (Node& later : std::span(&making + 1, block.children.data() + block.children.size())) {
    if (mentions(later, making[0].text)) return later.is(Kind::for_loop) ? &later : nullptr;
    if (!later.is(Kind::assign) && !later.is(Kind::pass)) break;
    if (effects.of(later).writes.meets(length)) break;
  }
  return nullptr;
}

}  // namespace

bool append_instead_of_filling(Node& block, const Effects& effects, const Names& variables) {
  for (Node& making : block.children) {
    if (!making.is(Kind::assign) || making.children.size() != 2 || !making[0].is(Kind::name) ||
        !variables.contains(making[0].text))
      continue;
    const std::optional<Blank> blank = blank_made_by(making[1], effects);
    if (!blank || !(blank->length->is(Kind::name) || blank->length->is(Kind::number)) ||
        is_seen_early(block, making))
      continue;

    Node* loop = loop_after(block, making, *blank, effects);
    if (loop != nullptr && rewrite(making, *loop, *blank, effects)) return true;
  }
  return false;
}

}  // namespace statesum
