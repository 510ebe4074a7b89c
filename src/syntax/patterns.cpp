#include "syntax/patterns.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "syntax/expressions.h"
#include "syntax/library_nodes.h"

namespace statesum::syntax {
namespace {

class PatternParser {
 public:
  explicit PatternParser(Cursor& in) : in_(in), span_(in.here()) {}

  // Python binds the captured names only once the whole pattern has matched, and before the guard.
  Node parse_all(const Node& subject) {
    Tests tests = has_comma_before(":") ? parse_sequence(subject, ":") : parse_pattern(subject);
    for (const std::string& name : captured_)
      tests.push_back(assignment({Kind::name, span_, name}, stand_in(name)));
    if (in_.accept("if")) tests.push_back(parse_named(in_));
    return joined("and", std::move(tests));
  }

 private:
  using Tests = std::vector<Node>;  // all must hold

  // A pattern for a part of the subject, which has to be put in `variable` first.
  struct Part {
    Node variable;
    Tests tests;
  };

  Node node(Kind kind, std::string_view text, std::vector<Node> children = {}) const {
    return make_node(kind, span_, text, std::move(children));
  }

  Node number(size_t value) const { return node(Kind::number, std::to_string(value)); }
  Node call(std::string_view function, std::vector<Node> arguments) const {
    return call_of(function, std::move(arguments), span_);
  }
  Node stand_in(const std::string& name) const {
    return node(Kind::name, fmt::format("<{} of case {}>", name, span_.begin));
  }

  Node comparison(Node left, std::string_view sign, Node right) const {
    return node(Kind::comparison, "",
                nodes(std::move(left), node(Kind::comparator, sign, nodes(std::move(right)))));
  }

  // A test that always holds.
  Node assignment(Node name, Node value) const {
    return node(Kind::tuple, "", nodes(node(Kind::walrus, "", nodes(std::move(name), std::move(value)))));
  }

  Node joined(std::string_view word, Tests tests) const {
    if (tests.empty()) return node(Kind::constant, "True");
    return tests.size() == 1 ? std::move(tests[0]) : node(Kind::logical, word, std::move(tests));
  }

  // Outside any further brackets.
  bool has_comma_before(std::string_view closer) const {
    int depth = 0;
    for (const Token* token = &in_.peek(); token->type != Token::Type::end; ++token) {
      if (depth == 0 && (token->is(closer) || token->is("if"))) return false;
      if (depth == 0 && token->is(",")) return true;
      depth += token->opens() ? 1 : token->closes() ? -1 : 0;
    }
    return false;
  }

  Tests parse_capture(const Node& subject) {
    const Node name = in_.expect_name();
    if (name.text == "_") return {};
    if (!captured_.insert(name.text).second)
      throw SyntaxError{name.span, fmt::format("this pattern assigns to `{}` twice", name.text),
                        "rename one of them"};
    return nodes(assignment(stand_in(name.text), subject));
  }

  Tests parse_pattern(const Node& subject) {
    const Cursor::Nesting nesting(in_);
    const std::set<std::string> before = captured_;
    Tests tests = parse_closed(subject);
    if (in_.at("|")) tests = nodes(parse_alternatives(subject, std::move(tests), before));
    if (in_.accept("as")) std::ranges::move(parse_capture(subject), std::back_inserter(tests));
    return tests;
  }

  Node parse_alternatives(const Node& subject, Tests first, const std::set<std::string>& before) {
    const std::set<std::string> after = captured_;
    Tests alternatives = nodes(joined("and", std::move(first)));
    while (in_.accept("|")) {
      const Span start = in_.here();
      captured_ = before;
      alternatives.push_back(joined("and", parse_closed(subject)));
      if (captured_ != after)
        throw SyntaxError{in_.since(start), "the alternatives of a pattern must assign to the same names"};
    }
    return joined("or", std::move(alternatives));
  }

  Tests parse_closed(const Node& subject) {
    if (in_.accept("{")) return parse_mapping(subject);
    if (in_.at("[") || in_.at("(")) {
      const std::string_view closer = in_.advance().is("[") ? "]" : ")";
      const bool is_group = closer == ")" && !in_.at(")") && !has_comma_before(")");
      Tests tests = is_group ? parse_pattern(subject) : parse_sequence(subject, closer);
      in_.expect(closer);
      return tests;
    }
    if (in_.at(Token::Type::name) && !in_.peek_second().is(".") && !in_.peek_second().is("("))
      return parse_capture(subject);

    Node value = parse_constant();
    if (!value.is(Kind::constant) && in_.accept("(")) return parse_class(subject, value);
    const std::string_view sign = value.is(Kind::constant) ? "is" : "==";
    return nodes(comparison(subject, sign, std::move(value)));
  }

  // A literal or a dotted name.
  Node parse_constant() {
    const Span start = in_.here();
    if (in_.accept("-")) {
      return in_.finish(Kind::unary, start, "-", nodes(parse_primary(in_)));
    }
    if (!in_.at(Token::Type::name)) return parse_primary(in_);
    Node value = in_.expect_name();
    while (in_.accept(".")) {
      const Node name = in_.expect_name();
      value = in_.finish(Kind::attribute, start, name.text, nodes(std::move(value)));
    }
    return value;
  }

  Part parse_part(bool is_starred = false) {
    // It differs from the variable of a part around it, which begins at an earlier token.
    const Node variable = hidden_variable(in_.here());
    return {variable, is_starred ? parse_capture(variable) : parse_pattern(variable)};
  }

  void add_part(Part part, Node value, Tests& tests) const {
    if (part.tests.empty()) return;
    tests.push_back(assignment(part.variable, std::move(value)));
    std::ranges::move(part.tests, std::back_inserter(tests));
  }

  Tests parse_sequence(const Node& subject, std::string_view closer) {
    std::vector<Part> parts;
    std::optional<size_t> star;
    while (!in_.at(closer) && !in_.at("if")) {
      const bool is_starred = !star && in_.accept("*");
      if (is_starred) star = parts.size();
      parts.push_back(parse_part(is_starred));
      if (!in_.accept(",")) break;
    }

    const size_t count = parts.size();
    Tests tests = nodes(
        call("patterns._is_sequence", {subject}),
        comparison(call("builtins.len", {subject}), star ? ">=" : "==", number(count - (star ? 1 : 0))));
    for (size_t index = 0; index < count; ++index) {
      const Node position =
          star && index > *star ? node(Kind::unary, "-", {number(count - index)}) : number(index);
      add_part(std::move(parts[index]),
               star == index ? call("patterns._middle", {subject, position, number(count - index - 1)})
                             : node(Kind::subscript, "", {subject, position}),
               tests);
    }
    return tests;
  }

  Tests parse_mapping(const Node& subject) {
    Tests tests = nodes(call("patterns._is_mapping", {subject}));
    std::vector<Node> keys;
    while (!in_.at("}")) {
      if (in_.accept("**")) {
        add_part(parse_part(true), call("patterns._without", {subject, node(Kind::tuple, "", keys)}), tests);
      } else {
        const Node& key = keys.emplace_back(parse_constant());
        in_.expect(":");
        tests.push_back(comparison(key, "in", subject));
        add_part(parse_part(), node(Kind::subscript, "", {subject, key}), tests);
      }
      if (!in_.accept(",")) break;
    }
    in_.expect("}");
    return tests;
  }

  // All the attributes are read before any is matched.
  Tests parse_class(const Node& subject, const Node& type) {
    Tests tests = nodes(call("builtins.isinstance", {subject, type}));
    Tests inner;
    const Node absent = library_node("patterns._absent", span_);
    for (size_t index = 0; !in_.at(")"); ++index) {
      Node value = call("patterns._positional", {subject, type, number(index)});
      if (in_.at(Token::Type::name) && in_.peek_second().is("=")) {
        value = call("builtins.getattr", {subject, node(Kind::string, in_.expect_name().text), absent});
        in_.advance();
      }
      Part part = parse_part();
      tests.push_back(
          comparison(node(Kind::walrus, "", nodes(part.variable, std::move(value))), "is not", absent));
      std::ranges::move(part.tests, std::back_inserter(inner));
      if (!in_.accept(",")) break;
    }
    in_.expect(")");
    std::ranges::move(inner, std::back_inserter(tests));
    return tests;
  }

  Cursor& in_;
  Span span_;
  std::set<std::string> captured_;
};

}  // namespace

Node hidden_variable(Span place) {
  return {Kind::name, place, fmt::format("<matched at {}>", place.begin)};
}

Node parse_case(Cursor& in, const Node& subject) {
  return PatternParser(in).parse_all(subject);
}

}  // namespace statesum::syntax
