#include "program/list_grids.h"

#include <array>
#include <span>

#include "program/compiler/effects.h"

namespace statesum {
namespace {

// Two loops, and the expression that gives a cell.
struct Nest {
  std::array<const Node*, 2> ranges;
  Node* cell;
};

Node call_of(std::string_view function, std::vector<Node> arguments, Span span) {
  arguments.insert(arguments.begin(), library_node(function, span));
  return {Kind::call, span, "", std::move(arguments)};
}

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
  std::optional<Nest> found;
  for (Node& statement : outer.children[2].children) {
    Node* row = statement.is(Kind::assign) ? &statement.children.back() : stored_value(statement);
    Node* cell = statement.is(Kind::for_loop) && statement[2].children.size() == 1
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

class Rewriter {
 public:
  Rewriter(const Effects& effects, const Node& function)
      : effects_(effects), locals_(ScopeNames::of_function(function).assigned) {}

  // The statement that draws the grid, once the given one has been changed to read it.
  std::optional<Node> rewrite(Node& statement) {
    const std::optional<Nest> nest = nest_in(statement);
    if (!nest) return std::nullopt;
    changing_ = names_bound_anywhere(statement);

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

    const Node cells = {Kind::name, span, "<cells>"};
    *draw = call_of("builtins.next", {cells}, span);
    const Node view = {
        Kind::attribute, span, "cells", {call_of("statesum.grid", std::move(arguments), span)}};
    return Node{
        Kind::assign, span, "", {cells, call_of("builtins.iter", {{Kind::call, span, "", {view}}}, span)}};
  }

 private:
  std::string function_of(const Node& node) const {
    return node.is(Kind::call) ? effects_.library_name(node[0], locals_).value_or("") : "";
  }

  // The same in every pass, so that it can be worked out before the loops.
  bool is_steady(const Node& value) const {
    return find_node(value, [&](const Node& part) {
             return part.is(Kind::call) || part.is(Kind::subscript) || part.is(Kind::attribute) ||
                    part.is(Kind::walrus) || part.is(Kind::starred) || part.is(Kind::keyword) ||
                    (part.is(Kind::name) && changing_.contains(part.text));
           }) == nullptr;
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
  Names locals_;
  Names changing_;
};

}  // namespace

bool draw_lists_as_grid(Node& module) {
  const auto indexes_twice = [](const Node& node) {
    return node.is(Kind::subscript) && node[0].is(Kind::subscript);
  };
  const auto zips = [](const Node& node) { return node.is(Kind::name, "zip"); };
  if (find_node(module, indexes_twice) == nullptr && find_node(module, zips) == nullptr) return false;

  const Node before = module;
  const Effects effects(before);
  bool has_changed = false;

  for (Node& function : module.children) {
    if (!function.is(Kind::function)) continue;
    Rewriter rewriter(effects, function);
    for (Node& statement : function.children[1].children) {
      const std::optional<Node> drawing = rewriter.rewrite(statement);
      if (!drawing) continue;
      statement = {Kind::block, statement.span, "", {*drawing, statement}};
      has_changed = true;
    }
  }
  return has_changed;
}

}  // namespace statesum
