#include "program/rewrites/list_grids.h"

#include <array>
#include <ranges>
#include <span>

namespace statesum {
namespace {

using analysis::Effects;

// Two loops, and the expression that gives a cell.
struct Nest {
  std::array<const Node*, 2> ranges;
  Node* cell;
};

// A draw of the nest's, and the arguments of the grid whose cells can take its place.
struct Grid {
  Node* statement;
  Node* draw;
  std::vector<Node> arguments;
};

bool is_plain_comprehension(const Node& node) {
  return node.is(Kind::comprehension, "list") && node.children.size() == 2;
}

// The value of `row.append(value)` or `cells[r][c] = value`.
Node* stored_value(Node& statement) {
  if (statement.is(Kind::assign) && statement.children.size() == 2 && statement[0].is(Kind::subscript))
    return &statement.children[1];
  const bool appends = statement.is(Kind::expression) && statement[0].is(Kind::call) &&
                       statement[0].children.size() == 2 && statement[0][0].is(Kind::attribute, "append");
  return appends ? &statement.children[0].children[1] : nullptr;
}

std::optional<Nest> nest_in_loop(Node& outer) {
  if (!outer[3].children.empty()) return std::nullopt;

  std::optional<Nest> found;
  for (Node& statement : outer.children[2].children) {
    Node* row = statement.is(Kind::assign) ? &statement.children.back() : stored_value(statement);
    Node* cell =
        statement.is(Kind::for_loop) && statement[2].children.size() == 1 && statement[3].children.empty()
            ? stored_value(statement.children[2].children[0])
            : nullptr;

    if (cell != nullptr) {
      found = {{&outer[1], &statement[1]}, cell};
    } else if (row == nullptr) {
      return std::nullopt;
    } else if (is_plain_comprehension(*row)) {
      found = {{&outer[1], &(*row)[1][1]}, row->children.data()};
    }
  }
  return found;
}

// Only where it is run exactly once with the statement.
std::optional<Nest> nest_in(Node& node) {
  if (node.is(Kind::for_loop)) return nest_in_loop(node);
  if (is_plain_comprehension(node) && is_plain_comprehension(node[0]))
    return Nest{{&node[1][1], &node[0][1][1]}, node.children[0].children.data()};
  if (!node.is(Kind::assign) && !node.is(Kind::return_statement) && !node.is(Kind::call) &&
      !node.is(Kind::unary))
    return std::nullopt;

  for (Node& part : node.children) {
    if (std::optional<Nest> found = nest_in(part)) return found;
  }
  return std::nullopt;
}

class Finder {
 public:
  explicit Finder(const Effects& effects) : effects_(effects) {}

  std::optional<Grid> find(Node& statement) {
    const std::optional<Nest> nest = nest_in(statement);
    if (!nest) return std::nullopt;
    changing_ = effects_.of(statement).writes;
    targets_ = names_bound_anywhere(statement);

    const Span span = nest->cell->span;
    std::vector<Node> arguments;
    for (const Node* range : nest->ranges) {
      if (function_of(*range) != "builtins.range" || !are_steady(*range)) return std::nullopt;
      arguments.push_back(call_of("builtins.len", {*range}, span));
    }

    Node* draw = nest->cell;
    while (draw->is(Kind::conditional) || draw->is(Kind::unary) ||
           is_one_of(function_of(*draw), {"builtins.int", "builtins.bool"})) {
      draw = &draw->children[draw->is(Kind::call) ? draw->children.size() - 1 : 0];
    }
    if (!add_options(*draw, arguments)) return std::nullopt;
    return Grid{&statement, draw, std::move(arguments)};
  }

 private:
  std::string function_of(const Node& node) const {
    return node.is(Kind::call) ? effects_.library_name(node[0]) : "";
  }

  // The same in every pass, so that it can be worked out before the loops.
  bool is_steady(const Node& value) const {
    const analysis::Effect effect = effects_.of(value);
    const auto is_own = [&](const Node& part) {
      return part.is(Kind::starred) || part.is(Kind::keyword) ||
             (part.is(Kind::name) && targets_.contains(part.text));
    };

    // A value that is worked out anew for each cell would be shared by all.
    const analysis::PlaceSet parts = effects_.places().reach(effects_.values_of(value));
    const auto is_fixed = [&](analysis::PlaceId id) {
      const bool is_whole = effects_.values_of(value).contains(id);
      return analysis::is_atom(id) || effects_.places()[id].kind == analysis::Place::Kind::tuple ||
             (is_whole && effects_.places()[id].kind == analysis::Place::Kind::container);
    };
    return analysis::is_harmless(effect) && !changing_.meets(effect.reads | parts) &&
           !has_node(value, is_own) && std::ranges::all_of(parts, is_fixed);
  }

  bool are_steady(const Node& call) const {
    return std::ranges::all_of(std::span(call.children).subspan(1),
                               [&](const Node& argument) { return is_steady(argument); });
  }

  // Adds the `values` and `weights` of a grid whose cells are drawn so.
  bool add_options(const Node& draw, std::vector<Node>& arguments) const {
    const Span span = draw.span;
    const Node one = {Kind::number, span, "1"};

    if (draw.is(Kind::comparison) && draw.children.size() == 2 && function_of(draw[0]) == "random.random") {
      const Node& chance = draw[1][0];
      if (!is_one_of(draw[1].text, {"<", "<=", ">", ">="}) || !is_steady(chance)) return false;
      const bool is_below = draw[1].text.starts_with('<');
      arguments.push_back({Kind::tuple,
                           span,
                           "",
                           {{Kind::constant, span, is_below ? "True" : "False"},
                            {Kind::constant, span, is_below ? "False" : "True"}}});
      arguments.push_back(call_of("random._odds", {chance}, span));
      return true;
    }

    const std::string function = function_of(draw);
    if (!function.starts_with("random.") || !are_steady(draw)) return false;
    std::vector<Node> given(draw.children.begin() + 1, draw.children.end());

    if (function == "random.randint" && given.size() == 2) {
      arguments.push_back(
          call_of("builtins.range", {given[0], {Kind::binary, span, "+", {given[1], one}}}, span));
    } else if (function == "random.randrange") {
      arguments.push_back(call_of("builtins.range", given, span));
    } else if (function == "random.getrandbits" && given.size() == 1) {
      arguments.push_back({Kind::binary, span, "<<", {one, given[0]}});
    } else if (function == "random.choice" && given.size() == 1) {
      arguments.push_back(
          {Kind::subscript, span, "", {given[0], {Kind::slice, span, "", {Node(), Node(), Node()}}}});
    } else {
      return false;
    }
    return true;
  }

  const Effects& effects_;
  analysis::PlaceSet changing_;
  Names targets_;
};

std::vector<Grid> find_grids(Node& module, const Effects& effects, bool is_script) {
  const auto indexes_twice = [](const Node& node) {
    return node.is(Kind::subscript) && node[0].is(Kind::subscript);
  };
  if (!has_node(module, indexes_twice) && !mentions(module, "zip")) return {};

  std::vector<Node*> blocks = {&module};
  for (Node& function : module.children) {
    if (function.is(Kind::function) && effects.points_to().called(function))
      blocks.push_back(&function.children[1]);
  }

  std::vector<Grid> grids;
  for (Node* block : blocks | std::views::drop(is_script ? 0 : 1)) {
    for (Node& statement : block->children) {
      if (std::optional<Grid> grid = Finder(effects).find(statement)) grids.push_back(std::move(*grid));
    }
  }
  return grids;
}

}  // namespace

bool has_list_grid(Node& module, const Effects& effects, bool is_script) {
  return !find_grids(module, effects, is_script).empty();
}

void draw_lists_as_grid(Node& module, const Effects& effects, bool is_script) {
  for (Grid& grid : find_grids(module, effects, is_script)) {
    const Span span = grid.draw->span;
    const Node cells = {Kind::name, span, "<cells>"};
    *grid.draw = call_of("builtins.next", {cells}, span);

    const Node view = {
        Kind::attribute, span, "cells", {call_of("statesum.grid", std::move(grid.arguments), span)}};
    const Node drawing = {
        Kind::assign, span, "", {cells, call_of("builtins.iter", {{Kind::call, span, "", {view}}}, span)}};
    *grid.statement = {Kind::block, grid.statement->span, "", {drawing, *grid.statement}};
  }
}

}  // namespace statesum
