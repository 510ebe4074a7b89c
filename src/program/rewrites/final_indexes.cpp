#include "program/rewrites/final_indexes.h"

#include <span>

namespace statesum {
namespace {

using analysis::Effects;

// Working it out twice is then as good as once.
bool is_plain_range(const Node& source, const Effects& effects) {
  const Traits* traits = source.is(Kind::call) ? traits_of(effects.library_name(source[0])) : nullptr;
  return traits != nullptr && traits->result == Traits::Result::range &&
         analysis::is_harmless(effects.of(source));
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

void rewrite_final_index(Node& loop) {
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

bool assign_final_indexes_first(Node& block, const Effects& effects, const Names& variables) {
  bool has_changed = false;
  for (size_t index = 0; index < block.children.size(); ++index) {
    Node& loop = block.children[index];
    if (!loop.is(Kind::for_loop) || !loop[0].is(Kind::name) || !variables.contains(loop[0].text) ||
        !is_plain_range(loop[1], effects))
      continue;

    const std::string name = loop[0].text;
    if (mentions(loop[1], name) || mentions(loop[2], name) || has_own_jump(loop[2], Kind::break_statement))
      continue;
    if (!is_read_next(std::span(block.children).subspan(index + 1), name) || is_shared(block, name)) continue;
    rewrite_final_index(loop);
    has_changed = true;
  }
  return has_changed;
}

}  // namespace statesum
