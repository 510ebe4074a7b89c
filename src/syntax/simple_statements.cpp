#include "syntax/simple_statements.h"

#include <fmt/format.h>

#include "base/text.h"
#include "syntax/expressions.h"
#include "syntax/targets.h"
#include "syntax/vocabulary.h"

namespace statesum::syntax {
namespace {

using Type = Token::Type;

// A statement before it has a span.
struct Parts {
  Kind kind;
  std::vector<Node> children;
  std::string text;
};

bool at_statement_end(const Cursor& in) {
  return in.at_end() || in.at(";");
}

std::string parse_dotted_name(Cursor& in) {
  std::string name = in.expect_name().text;
  while (in.accept(".")) name.append(".").append(in.expect_name().text);
  return name;
}

Node parse_alias(Cursor& in) {
  const Span start = in.here();
  const std::string name = parse_dotted_name(in);
  return in.finish(Kind::alias, start, name, nodes(in.accept("as") ? in.expect_name() : Node()));
}

Node parse_name(Cursor& in) {
  return in.expect_name();
}

// One or more, with commas. A last comma may stand before a `)` or at the end.
std::vector<Node> parse_list(Cursor& in, Node (*parse_one)(Cursor&)) {
  std::vector<Node> items = nodes(parse_one(in));
  while (in.accept(",") && !in.at(")") && !at_statement_end(in)) items.push_back(parse_one(in));
  return items;
}

Parts parse_import_from(Cursor& in) {
  std::string module;
  while (in.at(".") || in.at("...")) module += in.advance().text;
  if (module.empty() || !in.at("import")) module += parse_dotted_name(in);
  in.expect("import");

  const Span star = in.here();
  if (in.accept("*"))
    return {Kind::import_from, nodes(make_node(Kind::alias, star, "*", nodes(Node()))), module};

  const bool bracketed = in.accept("(");
  std::vector<Node> aliases = parse_list(in, parse_alias);
  if (bracketed) in.expect(")");
  return {Kind::import_from, std::move(aliases), module};
}

Parts parse_del(Cursor& in) {
  std::vector<Node> targets = parse_list(in, parse_arithmetic);
  for (const Node& target : targets) check_target(target, "delete");
  return {Kind::del, std::move(targets)};
}

Parts parse_assert(Cursor& in) {
  Node condition = parse_value(in);
  Node message = in.accept(",") ? parse_value(in) : Node();
  return {Kind::assert_statement, nodes(std::move(condition), std::move(message))};
}

Parts parse_raise(Cursor& in) {
  Node exception = at_statement_end(in) ? Node() : parse_value(in);
  if (in.accept("from")) parse_value(in);
  return {Kind::raise, nodes(std::move(exception))};
}

// True if `print` is followed by something that only makes sense as Python 2's statement.
bool at_print_statement(const Cursor& in) {
  if (!in.at("print")) return false;

  const Token* next = &in.peek_second();
  if (!next->is("("))
    return begins_expression(*next) || next->is(">>") || next->is(";") || next->type == Type::end;

  // In `print ("%d") % n` the operator would be applied to None.
  for (int depth = 1; depth > 0 && next->type != Type::end;) {
    ++next;
    depth += next->opens() ? 1 : next->closes() ? -1 : 0;
  }
  return next->type != Type::end && (binary_precedence(next[1]) > 0 || next[1].is("."));
}

Parts parse_print_statement(Cursor& in) {
  const Span start = in.here();
  std::vector<Node> call = nodes(in.expect_name());
  if (in.accept(">>")) {
    parse_value(in);
    in.accept(",");
  }
  if (!at_statement_end(in)) {
    for (Node& argument : parse_list(in, parse_value)) call.push_back(std::move(argument));
  }
  return {Kind::expression, nodes(in.finish(Kind::call, start, "", std::move(call)))};
}

void check_single_target(const Node& target) {
  check_target(target);
  if (target.is(Kind::tuple) || target.is(Kind::list)) {
    throw SyntaxError{target.span, "this kind of assignment takes only one target",
                      "write a statement for each"};
  }
}

// The annotations that change what a field of a dataclass is, with a space in front.
std::string marker_of(const Node& annotation) {
  if (annotation.is(Kind::subscript)) return marker_of(annotation[0]);
  const std::string head = annotation.text.substr(0, annotation.text.find('['));
  const std::string name = head.substr(head.rfind('.') + 1);
  return is_one_of(name, {"ClassVar", "InitVar", "KW_ONLY"}) ? " " + name : "";
}

Parts parse_annotated(Cursor& in, Node target, bool in_class) {
  if (in.at_end() && target.is(Kind::name)) {
    throw SyntaxError{target.span, fmt::format("`{}` cannot begin a block", target.text),
                      did_you_mean(target.text, {"else", "try", "except", "finally"})};
  }
  check_single_target(target);
  const Node annotation = parse_value(in);
  const std::string text = in_class && target.is(Kind::name) ? target.text + marker_of(annotation) : "";
  if (!in.accept("=")) return {Kind::pass, {}, text};

  Node value = parse_values(in);
  return {Kind::assign, nodes(std::move(target), std::move(value)), text};
}

// `elseif x:` and `fro i in ...` read as a name that something else follows.
void check_for_misspelt_keyword(const Cursor& in, const Node& first) {
  if (!first.is(Kind::name) || !begins_expression(in.peek())) return;

  std::string help = did_you_mean(first.text, {"if", "elif", "for", "while", "def", "return", "import",
                                               "from", "class", "assert", "raise", "print"});
  if (first.text == "function") help = "a function begins with `def`";
  if (first.text == "var" || first.text == "let" || first.text == "int")
    help = "a variable needs no declaration";
  if (!help.empty())
    throw SyntaxError{first.span, fmt::format("`{}` does not begin a statement", first.text), help};
}

Parts parse_assignment_or_expression(Cursor& in, bool in_class) {
  Node first = parse_values(in);
  if (in.accept(":")) return parse_annotated(in, std::move(first), in_class);

  if (is_augmented_assignment(in.peek())) {
    check_single_target(first);
    const std::string_view sign = in.advance().text;
    Node value = parse_values(in);
    return {Kind::augmented, nodes(std::move(first), std::move(value)),
            std::string(sign.substr(0, sign.size() - 1))};
  }

  check_for_misspelt_keyword(in, first);
  std::vector<Node> sides = nodes(std::move(first));
  while (in.accept("=")) {
    check_target(sides.back());
    sides.push_back(parse_values(in));
  }
  const Kind kind = sides.size() == 1 ? Kind::expression : Kind::assign;
  return {kind, std::move(sides)};
}

void check_place(const Cursor& in, bool allowed, std::string_view place) {
  if (allowed) return;
  throw SyntaxError{in.here(), fmt::format("`{}` stands outside any {}", in.peek().text, place),
                    "check its indentation"};
}

Parts parse_parts(Cursor& in, Surroundings surroundings) {
  if (in.at("return")) check_place(in, surroundings.in_function, "function");
  if (in.at("break") || in.at("continue")) check_place(in, surroundings.in_loop, "loop");

  if (in.accept("return"))
    return {Kind::return_statement, nodes(at_statement_end(in) ? Node() : parse_values(in))};
  if (in.accept("break")) return {Kind::break_statement};
  if (in.accept("continue")) return {Kind::continue_statement};
  if (in.accept("pass")) return {Kind::pass};
  if (in.accept("del")) return parse_del(in);
  if (in.accept("assert")) return parse_assert(in);
  if (in.accept("raise")) return parse_raise(in);
  if (in.accept("global")) return {Kind::global, parse_list(in, parse_name)};
  if (in.accept("nonlocal")) return {Kind::nonlocal, parse_list(in, parse_name)};
  if (in.accept("import")) return {Kind::import, parse_list(in, parse_alias)};
  if (in.accept("from")) return parse_import_from(in);
  if (at_print_statement(in)) return parse_print_statement(in);

  // A type alias is only an annotation.
  if (in.at("type") && in.peek_second().type == Type::name) {
    while (!at_statement_end(in)) in.advance();
    return {Kind::pass};
  }
  return parse_assignment_or_expression(in, surroundings.in_class);
}

}  // namespace

std::vector<Node> parse_simple_statements(Cursor& in, Surroundings surroundings) {
  std::vector<Node> statements;
  do {
    const Span start = in.here();
    Parts parts = parse_parts(in, surroundings);
    statements.push_back(in.finish(parts.kind, start, parts.text, std::move(parts.children)));
  } while (in.accept(";") && !in.at_end());

  if (!in.at_end()) in.fail_expecting("the end of the statement");
  return statements;
}

}  // namespace statesum::syntax
