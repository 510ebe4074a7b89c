// Atoms, and all that stands between brackets: displays, comprehensions, calls and subscripts.
#include <fmt/format.h>

#include <unordered_set>

#include "syntax/expressions.h"
#include "syntax/literals.h"
#include "syntax/recovery.h"
#include "syntax/targets.h"

namespace statesum::syntax {
namespace {

using Type = Token::Type;

// After an item that no comma follows.
void expect_closer(Cursor& in, std::string_view closer, const Node& last_item) {
  if (in.accept(closer)) return;
  if (begins_expression(in.peek())) {
    throw SyntaxError{last_item.span.through(in.here()), "two values stand side by side",
                      "is a comma or an operator missing between them?"};
  }
  in.fail_expecting(fmt::format("`,` or `{}`", closer));
}

// The items after `first`, through the closing bracket.
std::vector<Node> parse_more(Cursor& in, Node first, std::string_view closer, Node (*parse_one)(Cursor&)) {
  std::vector<Node> items = nodes(std::move(first));
  while (in.accept(",") && !in.at(closer)) items.push_back(parse_one(in));
  if (in.at("for")) {
    throw SyntaxError{items[0].span.through(items.back().span), "a comprehension has only one element",
                      "put round brackets around these to make them a tuple"};
  }
  expect_closer(in, closer, items.back());
  return items;
}

bool at_comprehension(const Cursor& in) {
  return in.at("for") || in.at("async");
}

// The clauses, but not the closing bracket.
Node parse_comprehension(Cursor& in, std::string_view flavor, Node element) {
  if (element.is(Kind::starred) || element.is(Kind::double_starred)) {
    throw SyntaxError{element.span, "a comprehension cannot unpack its element", "add a second `for` clause"};
  }

  const Cursor::Nesting nesting(in);
  const Token* first = &in.peek();
  const Span whole = element.span;
  std::vector<Node> children = nodes(std::move(element));
  bool asynchronous = false;
  while (at_comprehension(in) || in.at("if")) {
    const Span start = in.here();
    if (in.accept("if")) {
      children.push_back(in.finish(Kind::if_clause, start, "", nodes(parse_disjunction(in))));
      continue;
    }
    asynchronous |= in.accept("async");
    in.expect("for");
    Node target = parse_loop_target(in);
    Node iterable = parse_disjunction(in);
    children.push_back(in.finish(Kind::for_clause, start, "", nodes(std::move(target), std::move(iterable))));
  }

  if (in.at("else")) {
    throw SyntaxError{in.here(), "the filter of a comprehension cannot have an `else`",
                      "put the choice in front: `a if condition else b for ...`"};
  }
  if (asynchronous) return in.finish(Kind::unsupported, whole, "`async`", names_in(in, {first, &in.peek()}));

  // Each clause is a loop or a test inside the one before, so for those who walk it, it is one more level.
  if (children.size() > kDeepestTree)
    throw SyntaxError{in.since(whole), "this comprehension has too many clauses", "use `itertools.product`"};
  return in.finish(Kind::comprehension, whole, flavor, std::move(children));
}

Node parse_bracketed_comprehension(Cursor& in, Span start, std::string_view flavor, Node element,
                                   std::string_view closer) {
  Node comprehension = parse_comprehension(in, flavor, std::move(element));
  in.expect(closer);
  comprehension.span = in.since(start);
  return comprehension;
}

// Each of these three starts after the opening bracket, which is at `start`.
Node parse_round(Cursor& in, Span start) {
  if (in.accept(")")) return in.finish(Kind::tuple, start);

  Node first = in.at("yield") ? parse_values(in) : parse_item(in);
  if (at_comprehension(in))
    return parse_bracketed_comprehension(in, start, "generator", std::move(first), ")");
  if (!in.at(",")) {
    expect_closer(in, ")", first);
    refuse_lone_star(first);
    return first;
  }
  return in.finish(Kind::tuple, start, "", parse_more(in, std::move(first), ")", parse_item));
}

Node parse_square(Cursor& in, Span start) {
  if (in.accept("]")) return in.finish(Kind::list, start);

  Node first = parse_item(in);
  if (at_comprehension(in)) return parse_bracketed_comprehension(in, start, "list", std::move(first), "]");
  return in.finish(Kind::list, start, "", parse_more(in, std::move(first), "]", parse_item));
}

Node finish_entry(Cursor& in, Node key) {
  const Span start = key.span;
  if (key.is(Kind::starred)) refuse_lone_star(key);
  if (!in.accept(":"))
    throw SyntaxError{start, "this key has no value", "a dict's entries are written `key: value`"};
  return in.finish(Kind::entry, start, "", nodes(std::move(key), parse_value(in)));
}

Node parse_entry(Cursor& in) {
  const Span start = in.here();
  if (!in.accept("**")) return finish_entry(in, parse_value(in));

  const Cursor::Nesting nesting(in);
  return in.finish(Kind::double_starred, start, "", nodes(parse_arithmetic(in)));
}

Node parse_curly(Cursor& in, Span start) {
  if (in.accept("}")) return in.finish(Kind::dict, start);

  Node first = in.at("**") ? parse_entry(in) : parse_item(in);
  if (in.at(":") && !first.is(Kind::double_starred)) first = finish_entry(in, std::move(first));
  const bool is_dict = first.is(Kind::entry) || first.is(Kind::double_starred);

  if (at_comprehension(in))
    return parse_bracketed_comprehension(in, start, is_dict ? "dict" : "set", std::move(first), "}");
  std::vector<Node> items = parse_more(in, std::move(first), "}", is_dict ? parse_entry : parse_item);
  return in.finish(is_dict ? Kind::dict : Kind::set, start, "", std::move(items));
}

Node parse_atom(Cursor& in) {
  if (in.at(Type::name)) return in.expect_name();
  if (in.at(Type::number)) return parse_number(in);
  if (in.at(Type::string) || in.at(Type::f_start)) return parse_strings(in);

  const Span start = in.here();
  if (in.accept("(")) return parse_round(in, start);
  if (in.accept("[")) return parse_square(in, start);
  if (in.accept("{")) return parse_curly(in, start);
  if (in.at("True") || in.at("False") || in.at("None") || in.at("..."))
    return make_node(Kind::constant, start, in.advance().text);
  in.fail_expecting("a value");
}

Node parse_index(Cursor& in) {
  const Span start = in.here();
  Node low = in.at(":") ? Node() : parse_item(in);
  if (!in.accept(":")) return low;

  refuse_lone_star(low);
  Node high = begins_expression(in.peek()) ? parse_value(in) : Node();
  Node step = in.accept(":") && begins_expression(in.peek()) ? parse_value(in) : Node();
  return in.finish(Kind::slice, start, "", nodes(std::move(low), std::move(high), std::move(step)));
}

// What follows the `[` of a subscript, through its `]`.
Node parse_indexes(Cursor& in) {
  const Span start = in.here();
  Node first = parse_index(in);
  if (!in.at(",") && !first.is(Kind::starred)) {
    expect_closer(in, "]", first);
    return first;
  }
  std::vector<Node> items = parse_more(in, std::move(first), "]", parse_index);
  const Span span = start.through(items.back().span);
  return make_node(Kind::tuple, span, "", std::move(items));
}

Node parse_argument(Cursor& in) {
  const Span start = in.here();
  if (in.at("*") || in.at("**")) {
    const Kind kind = in.advance().is("*") ? Kind::starred : Kind::double_starred;
    return in.finish(kind, start, "", nodes(parse_value(in)));
  }
  if (!in.peek_second().is("=")) return parse_named(in);

  const Node name = in.expect_name();
  in.advance();
  return in.finish(Kind::keyword, start, name.text, nodes(parse_value(in)));
}

void check_order_of_arguments(std::span<const Node> arguments) {
  std::unordered_set<std::string_view> keywords;
  bool unpacked_keywords = false;
  for (const Node& argument : arguments) {
    if (argument.is(Kind::double_starred)) {
      unpacked_keywords = true;
    } else if (argument.is(Kind::keyword)) {
      if (keywords.insert(argument.text).second) continue;
      throw SyntaxError{argument.span, fmt::format("the argument `{}` is given twice", argument.text),
                        "remove one of them"};
    } else if (unpacked_keywords || (!keywords.empty() && !argument.is(Kind::starred))) {
      throw SyntaxError{argument.span, "an argument without a name follows one with a name",
                        "name this one too, or move it forward"};
    }
  }
}

}  // namespace

void parse_arguments(Cursor& in, std::vector<Node>& arguments) {
  const size_t first = arguments.size();
  while (!in.at(")")) {
    arguments.push_back(parse_argument(in));
    if (at_comprehension(in) && !arguments.back().is(Kind::keyword)) {
      arguments.back() = parse_comprehension(in, "generator", std::move(arguments.back()));
      if (arguments.size() > first + 1 || in.at(",")) {
        throw SyntaxError{arguments.back().span,
                          "a generator expression beside other arguments needs its own brackets",
                          "put `(` and `)` around it"};
      }
    }
    if (!in.accept(",")) break;
  }
  if (!in.accept(")")) expect_closer(in, ")", arguments.back());
  check_order_of_arguments(std::span(arguments).subspan(first));
}

Node parse_primary(Cursor& in) {
  const Span start = in.here();
  Node value = parse_atom(in);
  while (true) {
    if (in.accept(".")) {
      const Node name = in.expect_name();
      value = in.finish(Kind::attribute, start, name.text, nodes(std::move(value)));
    } else if (in.accept("(")) {
      std::vector<Node> children = nodes(std::move(value));
      parse_arguments(in, children);
      value = in.finish(Kind::call, start, "", std::move(children));
    } else if (in.accept("[")) {
      value = in.finish(Kind::subscript, start, "", nodes(std::move(value), parse_indexes(in)));
    } else {
      return value;
    }
  }
}

}  // namespace statesum::syntax
