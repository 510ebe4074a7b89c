#include "program/final_indexes.h"

#include <span>

namespace statesum {
namespace {

// Working it out twice is then as good as once.
bool is_plain_arithmetic(const Node& value) {
  if (value.is(Kind::binary) || value.is(Kind::unary))
    return std::ranges::all_of(value.children, is_plain_arithmetic);
  return value.is(Kind::name) || value.is(Kind::number);
}

bool is_plain_range(const Node& source, const Effects& effects, const Names& hidden) {
  return source.is(Kind::call) &&
         is_one_of(effects.library_name(source[0], hidden).value_or(""),
                   {"builtins.range", "builtins.xrange"}) &&
         std::ranges::all_of(std::span(source.children).subspan(1), is_plain_arithmetic);
}

// Whether some function or generator could look at the variable while the loop runs.
bool is_shared(const Node& block, const std::string& name) {
  return find_node(block, [&](const Node& node) {
           if (node.is(Kind::global) || node.is(Kind::nonlocal)) return mentions(node, name);
           const bool runs_later = opens_scope(node) || node.is(Kind::comprehension, "generator");
           return runs_later && free_names(node).contains(name);
         }) != nullptr;
}

bool is_read_next(std::span<const Node> statements, const std::string& name) {
  for (const Node& statement : statements) {
    if (ScopeNames(statement).assigned.contains(name)) return false;
    if (free_names(statement).contains(name)) return true;
  }
  return false;
}

void rewrite(Node& loop) {
  const Node range = loop[1];
  const Span span = range.span;
  const Node last = {
      Kind::subscript, span, "", {range, {Kind::unary, span, "-", {{Kind::number, span, "1"}}}}};
  const Node assignment = {Kind::block, span, "", {{Kind::assign, span, "", {loop[0], last}}}};

  loop.children[0].text = "<unread>";
  loop = {Kind::block,
          loop.span,
          "",
          {{Kind::if_statement, span, "", {range, assignment, {Kind::block, span}}}, loop}};
}

}  // namespace

void assign_final_indexes_first(Node& block, const Effects& effects, const Names& hidden) {
  for (size_t index = 0; index < block.children.size(); ++index) {
    Node& loop = block.children[index];
    if (!loop.is(Kind::for_loop) || !loop[0].is(Kind::name) || !is_plain_range(loop[1], effects, hidden))
      continue;

    const std::string name = loop[0].text;
    if (mentions(loop[1], name) || mentions(loop[2], name) || has_own_jump(loop[2], Kind::break_statement))
      continue;
    if (is_read_next(std::span(block.children).subspan(index + 1), name) && !is_shared(block, name))
      rewrite(loop);
  }
}

}  // namespace statesum
