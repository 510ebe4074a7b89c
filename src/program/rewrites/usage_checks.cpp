#include "program/rewrites/usage_checks.h"

namespace statesum {
namespace {

using analysis::Effect;
using analysis::Effects;
using analysis::PlaceId;

bool reads_only_command_line(const Node& test, const Effects& effects) {
  const auto is_command_line = [&](PlaceId id) {
    const Traits* traits = traits_of(effects.places()[id].name);
    return traits != nullptr && traits->has(Traits::is_command_line);
  };
  const auto may_be_command_line = [&](const Node& node) {
    return std::ranges::any_of(effects.values_of(node), is_command_line);
  };
  const auto is_variable = [&](const Node& node) {
    return node.is(Kind::name) && effects.library_name(node).empty() &&
           !std::ranges::all_of(effects.values_of(node), is_command_line);
  };
  return analysis::is_harmless(effects.of(test)) && has_node(test, may_be_command_line) &&
         !has_node(test, is_variable);
}

bool only_stops(const Node& block, const Effects& effects) {
  const Node& last = block.children.back();
  const bool is_exit =
      last.is(Kind::expression) && last[0].is(Kind::call) && !effects.library_name(last[0][0]).empty();
  const auto is_simple = [](const Node& statement) {
    return statement.is(Kind::expression) || statement.is(Kind::raise);
  };
  return (is_exit || last.is(Kind::raise)) && effects.of(last).has(Effect::fails) &&
         std::ranges::all_of(block.children, is_simple) && analysis::is_pure(effects.of(block));
}

}  // namespace

// Within a `try`, stopping may be a way to go on elsewhere.
bool drop_usage_checks(Node& code, const Effects& effects) {
  if (code.is(Kind::if_statement) && code[2].children.empty() && !code[1].children.empty() &&
      reads_only_command_line(code[0], effects) && only_stops(code[1], effects)) {
    code = {Kind::pass, code.span};
    return true;
  }

  bool has_changed = false;
  for (Node& part : code.children) {
    if (part.kind >= Kind::block && !part.is(Kind::try_statement) && !part.is(Kind::with_statement))
      has_changed |= drop_usage_checks(part, effects);
  }
  return has_changed;
}

}  // namespace statesum
