// Operators, by precedence.
#include "syntax/expressions.h"

#include "base/text.h"
#include "syntax/recovery.h"
#include "syntax/targets.h"
#include "syntax/vocabulary.h"

namespace statesum::syntax {
namespace {

using Type = Token::Type;

Node parse_unary(Cursor& in);

Node parse_power(Cursor& in) {
  const Span start = in.here();
  const Token* first = &in.peek();
  const bool awaited = in.accept("await");
  Node base = parse_primary(in);
  if (awaited) base = in.finish(Kind::unsupported, start, "`await`", names_in(in, {first, &in.peek()}));
  if (!in.accept("**")) return base;

  const Cursor::Nesting nesting(in);
  return in.finish(Kind::binary, start, "**", nodes(std::move(base), parse_unary(in)));
}

// The operator at the cursor, applied to what `parse_operand` reads.
Node parse_prefixed(Cursor& in, Node (*parse_operand)(Cursor&)) {
  const Cursor::Nesting nesting(in);
  const Span start = in.here();
  const std::string_view sign = in.advance().text;
  return in.finish(Kind::unary, start, sign, nodes(parse_operand(in)));
}

Node parse_unary(Cursor& in) {
  return in.at("-") || in.at("+") || in.at("~") ? parse_prefixed(in, parse_unary) : parse_power(in);
}

Node parse_binary(Cursor& in, int loosest) {
  const Span start = in.here();
  Node left = parse_unary(in);
  while (binary_precedence(in.peek()) >= loosest) {
    const Token& sign = in.advance();
    Node right = parse_binary(in, binary_precedence(sign) + 1);
    left = in.finish(Kind::binary, start, sign.text, nodes(std::move(left), std::move(right)));
  }
  return left;
}

// Takes a comparison's operator, or gives "".
std::string_view accept_comparator(Cursor& in) {
  if (in.at("<") || in.at(">") || in.at("==") || in.at("<=") || in.at(">=") || in.at("!=") || in.at("in")) {
    return in.advance().text;
  }
  if (in.accept("is")) return in.accept("not") ? "is not" : "is";
  if (!in.accept("not")) return "";
  in.expect("in");
  return "not in";
}

Node parse_comparison(Cursor& in) {
  const Span start = in.here();
  Node first = parse_arithmetic(in);

  std::vector<Node> children;
  while (true) {
    const Span place = in.here();
    const std::string_view sign = accept_comparator(in);
    if (sign.empty()) break;

    if (children.empty()) children.emplace_back();
    children.push_back(in.finish(Kind::comparator, place, sign, nodes(parse_arithmetic(in))));
  }
  if (children.empty()) return first;

  children[0] = std::move(first);
  return in.finish(Kind::comparison, start, "", std::move(children));
}

Node parse_negation(Cursor& in) {
  return in.at("not") ? parse_prefixed(in, parse_negation) : parse_comparison(in);
}

Node parse_logical(Cursor& in, std::string_view word, Node (*parse_operand)(Cursor&)) {
  const Span start = in.here();
  Node first = parse_operand(in);
  if (!in.at(word)) return first;

  std::vector<Node> operands = nodes(std::move(first));
  while (in.accept(word)) operands.push_back(parse_operand(in));
  return in.finish(Kind::logical, start, word, std::move(operands));
}

Node parse_conjunction(Cursor& in) {
  return parse_logical(in, "and", parse_negation);
}

Node parse_lambda(Cursor& in) {
  const Span start = in.here();
  in.advance();
  Node parameters = parse_parameters(in, ":");
  return in.finish(Kind::lambda, start, "", nodes(std::move(parameters), parse_value(in)));
}

Node parse_yield(Cursor& in) {
  const Cursor::Nesting nesting(in);
  const Span start = in.here();
  in.advance();
  const bool from = in.accept("from");
  Node value = from ? parse_value(in) : begins_expression(in.peek()) ? parse_values(in) : Node();
  return in.finish(Kind::yield, start, from ? "from" : "", nodes(std::move(value)));
}

Node parse_value_or_starred(Cursor& in) {
  return in.at("*") ? parse_item(in) : parse_value(in);
}

}  // namespace

bool begins_expression(const Token& token) {
  if (token.type == Type::keyword)
    return is_one_of(token.text, {"not", "lambda", "await", "None", "True", "False"});
  if (token.type == Type::symbol) return token.opens() || is_one_of(token.text, {"-", "+", "~", "*", "..."});
  return token.type == Type::name || token.type == Type::number || token.type == Type::string ||
         token.type == Type::f_start;
}

Node parse_values(Cursor& in) {
  if (in.at("yield")) return parse_yield(in);

  const Span start = in.here();
  Node first = parse_value_or_starred(in);
  if (!in.at(",")) {
    refuse_lone_star(first);
    return first;
  }

  std::vector<Node> items = nodes(std::move(first));
  while (in.accept(",") && begins_expression(in.peek())) items.push_back(parse_value_or_starred(in));
  return in.finish(Kind::tuple, start, "", std::move(items));
}

Node parse_item(Cursor& in) {
  const Span start = in.here();
  if (!in.accept("*")) return parse_named(in);

  const Cursor::Nesting nesting(in);
  return in.finish(Kind::starred, start, "", nodes(parse_arithmetic(in)));
}

Node parse_named(Cursor& in) {
  const Span start = in.here();
  Node target = parse_value(in);
  if (!in.accept(":=")) return target;

  if (!target.is(Kind::name))
    throw SyntaxError{target.span, "`:=` can only assign to a plain name",
                      "use `=` in a statement of its own"};
  return in.finish(Kind::walrus, start, "", nodes(std::move(target), parse_value(in)));
}

Node parse_value(Cursor& in) {
  const Cursor::Nesting nesting(in);
  if (in.at("lambda")) return parse_lambda(in);

  const Span start = in.here();
  Node value = parse_disjunction(in);
  if (!in.accept("if")) return value;

  Node condition = parse_disjunction(in);
  if (in.at("=")) in.fail_expecting("`else`");
  if (!in.accept("else")) {
    throw SyntaxError{in.since(start), "this conditional expression has no `else`",
                      "write `a if condition else b`; in a comprehension, a filter goes after the `for`"};
  }
  Node otherwise = parse_value(in);
  return in.finish(Kind::conditional, start, "",
                   nodes(std::move(condition), std::move(value), std::move(otherwise)));
}

Node parse_disjunction(Cursor& in) {
  return parse_logical(in, "or", parse_conjunction);
}

Node parse_arithmetic(Cursor& in) {
  return parse_binary(in, 1);
}

}  // namespace statesum::syntax
