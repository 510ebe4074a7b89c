#include "program/rewrites/progress_bars.h"

#include <algorithm>

namespace statesum {
namespace {

bool holds_only_bars(const Node& statement, const analysis::Effects& effects) {
  return std::all_of(statement.children.begin() + 1, statement.children.end(), [&](const Node& item) {
    const analysis::PlaceSet managers = effects.values_of(item[0]);
    return !managers.empty() &&
           std::ranges::all_of(managers, [&](analysis::PlaceId id) { return effects.places()[id].is_bar(); });
  });
}

std::vector<Node> without_manager(Node& statement) {
  std::vector<Node> statements;
  for (const Node& item : std::span(statement.children).subspan(1)) {
    statements.push_back(item[1].is(Kind::absent) ? Node{Kind::expression, item.span, "", {item[0]}}
                                                  : Node{Kind::assign, item.span, "", {item[1], item[0]}});
  }
  std::ranges::move(statement.children[0].children, std::back_inserter(statements));
  return statements;
}

}  // namespace

// The analysis knows a node by its address, so a block's statements are all asked about before any is moved.
bool open_progress_bars(Node& code, const analysis::Effects& effects) {
  bool has_changed = false;
  std::vector<bool> opens;
  for (Node& part : code.children) {
    opens.push_back(part.is(Kind::with_statement) && holds_only_bars(part, effects));
    if (part.kind >= Kind::block) has_changed |= open_progress_bars(part, effects);
  }
  if (std::ranges::count(opens, true) == 0) return has_changed;

  std::vector<Node> statements;
  for (size_t index = 0; index < opens.size(); ++index) {
    if (opens[index]) {
      std::ranges::move(without_manager(code.children[index]), std::back_inserter(statements));
    } else {
      statements.push_back(std::move(code.children[index]));
    }
  }
  code.children = std::move(statements);
  return true;
}

}  // namespace statesum
