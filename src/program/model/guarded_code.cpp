#include "program/model/guarded_code.h"

#include <span>

#include "program/library/traits.h"

namespace statesum {
namespace {

void append(std::vector<Node>& statements, Node& block) {
  std::ranges::move(block.children, std::back_inserter(statements));
}

Node imports_never_run(const Node& block) {
  Node imports = {Kind::block, block.span};
  walk_scope(block, [&](const Node& node) {
    if (is_import(node)) imports.children.push_back(node);
  });
  return {Kind::if_statement,
          block.span,
          "",
          {{Kind::constant, block.span, "False"}, imports, {Kind::block, block.span}}};
}

Node docstring_of(const Node& module) {
  const bool has_one =
      !module.children.empty() && module[0].is(Kind::expression) && module[0][0].is(Kind::string);
  return has_one ? module[0][0] : Node{Kind::constant, module.span, "None"};
}

bool imports_helper(const Node& statement) {
  if (statement.is(Kind::import_from)) return is_optional_helper(statement.text);
  return statement.is(Kind::import) && std::ranges::all_of(statement.children, [](const Node& alias) {
           return is_optional_helper(alias.text);
         });
}

// Whether the rest of the `try` runs still depends on the import, so one that binds nothing stays in its
// place.
void move_helpers_out(Node& attempt, std::vector<Node>& statements) {
  Imports moved;
  for (Node& statement : attempt.children[0].children) {
    if (!imports_helper(statement)) continue;
    moved.add(statement);
    const Span span = statement.span;
    const std::string module = statement.is(Kind::import) ? statement[0].text : statement.text;
    const Node alias = {
        Kind::alias, span, module, {{Kind::name, span, "<" + module.substr(0, module.find('.')) + ">"}}};
    statements.push_back(std::exchange(statement, {Kind::import, span, "", {alias}}));
  }

  for (Node& handler : std::span(attempt.children).subspan(3)) {
    std::erase_if(handler.children[2].children, [&](const Node& statement) {
      const Names assigned = ScopeNames(statement).assigned;
      return assigned.size() == 1 && moved.names.contains(*assigned.begin());
    });
  }
}

}  // namespace

bool is_main_guard(const Node& statement) {
  if (!statement.is(Kind::if_statement) || !statement[0].is(Kind::comparison)) return false;

  const Node& test = statement[0];
  const auto are_sides = [](const Node& name, const Node& text) {
    return name.is(Kind::name, "__name__") && text.is(Kind::string, "__main__");
  };
  return test.children.size() == 2 && test[1].text == "==" &&
         (are_sides(test[0], test[1][0]) || are_sides(test[1][0], test[0]));
}

Names resolve_main_guards(Node& module, bool is_main) {
  const bool is_name_own = names_bound_anywhere(module).contains("__name__");
  const Span start = {module.span.file, 0, 0};
  const Node name = {Kind::string, start, is_main ? "__main__" : "model"};
  std::vector<Node> statements = {{Kind::assign, start, "", {{Kind::name, start, "__name__"}, name}}};

  if (mentions(module, "__doc__"))
    statements.push_back({Kind::assign, start, "", {{Kind::name, start, "__doc__"}, docstring_of(module)}});
  Names left_out;
  for (Node& statement : module.children) {
    if (is_name_own || !is_main_guard(statement)) {
      statements.push_back(std::move(statement));
      continue;
    }
    left_out.merge(ScopeNames(statement[is_main ? 2 : 1]).assigned);
    if (!is_main) statements.push_back(imports_never_run(statement[1]));
    append(statements, statement.children[is_main ? 1 : 2]);
  }
  module.children = std::move(statements);
  return left_out;
}

void resolve_guarded_imports(Node& module) {
  std::vector<Node> statements;
  for (Node& statement : module.children) {
    const auto always_works = [](const Node& part) { return is_import(part) && is_certain_import(part); };
    if (statement.is(Kind::try_statement) && std::ranges::all_of(statement[0].children, always_works)) {
      for (Node& block : std::span(statement.children).first(3)) append(statements, block);
      continue;
    }
    if (statement.is(Kind::try_statement)) move_helpers_out(statement, statements);
    statements.push_back(std::move(statement));
  }
  module.children = std::move(statements);
}

}  // namespace statesum
