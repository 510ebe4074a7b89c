// Blocks and the statements that head them. A syntax error is caught at the innermost block.
#include "syntax/parser.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/failure.h"
#include "syntax/class_scopes.h"
#include "syntax/expressions.h"
#include "syntax/names.h"
#include "syntax/patterns.h"
#include "syntax/recovery.h"
#include "syntax/simple_statements.h"
#include "syntax/targets.h"

namespace statesum::syntax {
namespace {

constexpr int kDeepestBlocks = 100;

// A file with more errors is not Python at all, and the rest of it is not worth an exception a line.
constexpr int kMostErrors = 10'000;

// Less than that of any line.
constexpr Indent kOutside = {-1, -1};

class BlockParser {
 public:
  explicit BlockParser(const SourceFile& file) : file_(tokenize(file)), in_(file, file_.tokens.data()) {}

  std::vector<Node> parse_file() { return parse_lines(kOutside, {}, {}); }

 private:
  bool has_line() const { return next_line_ < file_.lines.size(); }
  const Line& line() const { return file_.lines[next_line_]; }
  const Token& first_token() const { return file_.tokens[line().first_token]; }
  bool line_is_inside(Indent header) const { return has_line() && line().indent.columns > header.columns; }
  bool line_begins(std::string_view word, Indent indent) const {
    return has_line() && line().indent.columns == indent.columns && first_token().is(word);
  }

  std::span<const Token> tokens_since(size_t first_line) const {
    const size_t end = has_line() ? line().first_token : file_.tokens.size();
    return std::span(file_.tokens).first(end).subspan(file_.lines[first_line].first_token);
  }

  // Moves the cursor to the next line, which must have this indentation.
  void enter_line(Indent expected) {
    const Line& entered = file_.lines[next_line_++];
    in_.move_to(&file_.tokens[entered.first_token]);
    if (entered.error >= 0) throw SyntaxError(file_.errors[entered.error]);

    if (entered.indent.columns == expected.columns && entered.indent.characters == expected.characters)
      return;
    if ((entered.indent.columns <=> expected.columns) !=
        (entered.indent.characters <=> expected.characters)) {
      throw mixed_tabs(in_.here());
    }
    if (entered.indent.columns > expected.columns) {
      throw SyntaxError{in_.here(), "this line is indented, but no block begins before it",
                        "line it up with the statement above"};
    }
    throw SyntaxError{in_.here(), "the indentation of this line matches no block around it",
                      "line it up with the statements that it belongs to"};
  }

  static SyntaxError mixed_tabs(Span place) {
    return {place, "the indentation mixes tabs and spaces inconsistently", "indent with spaces only"};
  }

  // Every line that is indented more than the header. Each should have the indentation `body`.
  std::vector<Node> parse_lines(Indent header, Indent body, Surroundings around) {
    std::vector<Node> statements;
    while (line_is_inside(header)) {
      const size_t first_line = next_line_;
      try {
        parse_statement(body, around, statements);
      } catch (const SyntaxError& error) {
        skip_rest_of_statement(first_line, ++errors_ < kMostErrors ? body : header);
        statements.push_back(broken_statement(in_, error, tokens_since(first_line)));
      }
    }
    return statements;
  }

  void skip_rest_of_statement(size_t first_line, Indent indent) {
    next_line_ = first_line;
    while (line_begins("@", indent)) ++next_line_;
    const bool decorated = next_line_ > first_line;
    if (!decorated || line_begins("def", indent) || line_begins("class", indent)) ++next_line_;

    while (line_is_inside(indent) || line_begins("elif", indent) || line_begins("else", indent) ||
           line_begins("except", indent) || line_begins("finally", indent)) {
      ++next_line_;
    }
  }

  void parse_statement(Indent indent, Surroundings around, std::vector<Node>& statements) {
    enter_line(indent);
    if (in_.at("match") && line_is_inside(indent) && first_token().is("case"))
      return parse_match(indent, around, statements);
    Node compound = parse_compound(indent, around);
    if (compound.is(Kind::absent)) {
      std::ranges::move(parse_simple_statements(in_, around), std::back_inserter(statements));
    } else {
      statements.push_back(std::move(compound));
    }
  }

  // Absent if the line holds simple statements.
  Node parse_compound(Indent indent, Surroundings around) {
    if (in_.at("if")) return parse_if(indent, around);
    if (in_.at("while") || in_.at("for")) return parse_loop(indent, around);
    if (in_.at("def") || in_.at("class") || in_.at("@")) return parse_definition(indent, around);
    if (in_.at("try")) return parse_try(indent, around);
    if (in_.at("with")) return parse_with(indent, around);
    if (in_.at("async")) return skip_unsupported("`async`", next_line_ - 1, indent);
    if (in_.at("elif") || in_.at("else") || in_.at("except") || in_.at("finally")) {
      const char* owner = in_.at("elif") || in_.at("else") ? "if" : "try";
      throw SyntaxError{
          in_.here(), fmt::format("this `{}` belongs to no `{}`", in_.peek().text, owner),
          fmt::format("line it up with its `{}`, and indent all that stands between them", owner)};
    }
    return {};
  }

  Node skip_unsupported(std::string_view what, size_t first_line, Indent indent) {
    const Span start = in_.here();
    skip_rest_of_statement(first_line, indent);
    Node statement = broken_statement(in_, {start, std::string(what)}, tokens_since(first_line));
    statement.kind = Kind::unsupported_statement;
    return statement;
  }

  // From the header's colon on. `keyword` is the header's first token.
  Node parse_block(Span keyword, Indent header, Surroundings around) {
    if (in_.at_end()) {
      throw SyntaxError{in_.here(), fmt::format("expected `:` at the end of this `{}` line", keyword.text()),
                        "add a colon"};
    }
    in_.expect(":");

    if (++around.blocks > kDeepestBlocks) {
      throw SyntaxError{keyword, fmt::format("blocks are nested more than {} deep", kDeepestBlocks),
                        "move the inner part into a function"};
    }
    std::vector<Node> statements =
        in_.at_end() ? parse_indented(keyword, header, around) : parse_simple_statements(in_, around);

    // The cursor goes to the block's end, wherever an error may have left it.
    in_.move_to(&tokens_since(0).back());
    const Span span = in_.since(statements[0].span);
    return make_node(Kind::block, span, "", std::move(statements));
  }

  std::vector<Node> parse_indented(Span keyword, Indent header, Surroundings around) {
    const Span next = has_line() ? in_.span(first_token().text) : in_.here();
    if (has_line() && line_is_inside(header) != (line().indent.characters > header.characters))
      throw mixed_tabs(next);
    if (line_is_inside(header)) return parse_lines(header, line().indent, around);

    throw SyntaxError{
        next,
        fmt::format("expected an indented block after the `{}` on line {}", keyword.text(), keyword.line()),
        "indent the block, or write `pass` if it has nothing to do"};
  }

  // Enters the next line and takes its first word, if that is this word at this indentation.
  Span accept_clause(std::string_view word, Indent indent) {
    if (!line_begins(word, indent)) return {};
    enter_line(indent);
    return in_.span(in_.advance().text);
  }

  // `else` or `finally`: an empty block where there is none.
  Node parse_optional_clause(std::string_view word, Indent indent, Surroundings around) {
    const Span keyword = accept_clause(word, indent);
    if (!keyword) return make_node(Kind::block, in_.here());
    if (word == "else" && begins_expression(in_.peek())) {
      throw SyntaxError{in_.here(), "`else` takes no condition", "write `elif` to test another one"};
    }
    return parse_block(keyword, indent, around);
  }

  struct Branch {
    Span keyword;
    Node condition;
    Node block;
  };

  Node parse_if(Indent indent, Surroundings around) {
    std::vector<Branch> branches;
    for (Span keyword = in_.span(in_.advance().text); keyword; keyword = accept_clause("elif", indent)) {
      Node condition = parse_named(in_);
      branches.push_back({keyword, std::move(condition), parse_block(keyword, indent, around)});
    }

    return chained(std::move(branches), parse_optional_clause("else", indent, around));
  }

  Node chained(std::vector<Branch> branches, Node rest) const {
    for (size_t i = branches.size(); i-- > 0;) {
      Branch& branch = branches[i];
      const Span span = in_.since(branch.keyword);
      rest = make_node(Kind::if_statement, span, "",
                       nodes(std::move(branch.condition), std::move(branch.block), std::move(rest)));
      if (i > 0) rest = make_node(Kind::block, span, "", nodes(std::move(rest)));
    }
    return rest;
  }

  void parse_match(Indent indent, Surroundings around, std::vector<Node>& statements) {
    const Span start = in_.span(in_.advance().text);
    const Node subject = hidden_variable(start);
    Node value = in_.peek_second().is(":=") ? parse_named(in_) : parse_values(in_);
    Node assignment = in_.finish(Kind::assign, start, "", nodes(subject, std::move(value)));
    in_.expect(":");
    if (!in_.at_end()) in_.fail_expecting("the end of the line");

    const Indent inner = line().indent;
    std::vector<Branch> branches;
    while (line_is_inside(indent)) {
      enter_line(inner);
      const Span keyword = in_.here();
      in_.expect("case");
      Node condition = parse_case(in_, subject);
      branches.push_back({keyword, std::move(condition), parse_block(keyword, inner, around)});
    }
    Node rest = make_node(Kind::block, in_.here());
    if (branches.size() > 1 && branches.back().condition.is(Kind::constant, "True")) {
      rest = std::move(branches.back().block);
      branches.pop_back();
    }
    Node choice = chained(std::move(branches), std::move(rest));
    statements.push_back(std::move(assignment));
    statements.push_back(std::move(choice));
  }

  Node parse_loop(Indent indent, Surroundings around) {
    const Span keyword = in_.here();
    const bool is_for = in_.advance().is("for");
    std::vector<Node> children = nodes(is_for ? parse_loop_target(in_) : parse_named(in_));
    if (is_for) children.push_back(parse_values(in_));

    children.push_back(parse_block(keyword, indent, {around.in_function, true, around.blocks}));
    children.push_back(parse_optional_clause("else", indent, around));
    return in_.finish(is_for ? Kind::for_loop : Kind::while_loop, keyword, "", std::move(children));
  }

  Node parse_handler(Span keyword, Indent indent, Surroundings around) {
    if (in_.at("*")) throw SyntaxError{in_.here(), "`except*` is not supported", "use a plain `except`"};
    Node type = begins_expression(in_.peek()) ? parse_value(in_) : Node();
    if (in_.at(",")) {
      throw SyntaxError{in_.here(), "several types of exception need brackets around them",
                        "write `except (A, B):`, or `except A as name:` to name the exception"};
    }
    Node name = in_.accept("as") ? in_.expect_name() : Node();
    Node block = parse_block(keyword, indent, around);
    return in_.finish(Kind::handler, keyword, "", nodes(std::move(type), std::move(name), std::move(block)));
  }

  Node parse_try(Indent indent, Surroundings around) {
    const Span keyword = in_.span(in_.advance().text);
    std::vector<Node> children = nodes(parse_block(keyword, indent, around), Node(), Node());
    if (!line_begins("except", indent) && !line_begins("finally", indent)) {
      throw SyntaxError{has_line() ? in_.span(first_token().text) : in_.here(),
                        "expected `except` or `finally` after the `try` block",
                        "add one, lined up with the `try`"};
    }

    while (const Span handler = accept_clause("except", indent))
      children.push_back(parse_handler(handler, indent, around));
    children[1] = parse_optional_clause("else", indent, around);
    children[2] = parse_optional_clause("finally", indent, around);
    return in_.finish(Kind::try_statement, keyword, "", std::move(children));
  }

  // The bracket that closes the one at the cursor.
  const Token* matching_bracket() const {
    const Token* token = &in_.peek();
    for (int depth = 1; depth > 0; depth += token->opens() ? 1 : token->closes() ? -1 : 0) ++token;
    return token;
  }

  Node parse_with(Indent indent, Surroundings around) {
    const Span keyword = in_.span(in_.advance().text);
    const bool bracketed = in_.at("(") && matching_bracket()[1].is(":") && in_.accept("(");

    std::vector<Node> children(1);
    do {
      const Span start = in_.here();
      Node value = parse_named(in_);
      Node target = in_.accept("as") ? parse_arithmetic(in_) : Node();
      if (!target.is(Kind::absent)) check_target(target);
      children.push_back(in_.finish(Kind::entry, start, "", nodes(std::move(value), std::move(target))));
    } while (in_.accept(",") && !in_.at(")"));
    if (bracketed) in_.expect(")");

    children[0] = parse_block(keyword, indent, around);
    return in_.finish(Kind::with_statement, keyword, "", std::move(children));
  }

  Node parse_signature(bool is_function) {
    if (in_.at("[")) in_.move_to(matching_bracket() + 1);  // type parameters are only annotations

    const Span start = in_.here();
    if (is_function) {
      if (!in_.accept("(")) in_.fail_expecting("`(` after the function's name");
      Node parameters = parse_parameters(in_, ")");
      if (in_.accept("->")) parse_value(in_);
      return parameters;
    }

    std::vector<Node> bases;
    if (!in_.accept("(")) return make_node(Kind::tuple, start);
    parse_arguments(in_, bases);
    return in_.finish(Kind::tuple, start, "", std::move(bases));
  }

  Node parse_definition(Indent indent, Surroundings around) {
    std::vector<Node> children(2);
    while (in_.accept("@")) {
      children.push_back(parse_named(in_));
      if (!in_.at_end() || !has_line()) in_.fail_expecting("a function in the line after the decorator");
      enter_line(indent);
    }
    if (in_.at("async")) return skip_unsupported("`async`", next_line_ - 1, indent);
    if (!in_.at("def") && !in_.at("class")) in_.fail_expecting("`def` or `class` after the decorator");

    const Span keyword = in_.here();
    const bool is_function = in_.advance().is("def");
    const Node name = in_.expect_name();
    children[0] = parse_signature(is_function);
    children[1] = parse_block(keyword, indent, {is_function, false, around.blocks, !is_function});
    return in_.finish(is_function ? Kind::function : Kind::class_definition, keyword, name.text,
                      std::move(children));
  }

  TokenizedFile file_;
  Cursor in_;
  size_t next_line_ = 0;
  int errors_ = 0;
};

Node parse_only_expression(const SourceFile& file) {
  const TokenizedFile tokenized = tokenize(file);
  if (!tokenized.errors.empty()) throw SyntaxError(tokenized.errors[0]);
  if (tokenized.lines.empty())
    throw SyntaxError{span_of(file, file.text()), "expected a value, but found nothing"};

  Cursor in(file, tokenized.tokens.data());
  Node value = parse_values(in);
  if (in.at_end() && tokenized.lines.size() == 1) return value;

  if (in.at_end()) in.move_to(&tokenized.tokens[tokenized.lines[1].first_token]);
  in.fail_expecting("the end of the expression");
}

}  // namespace

Node parse_module(const SourceFile& file) {
  Node tree = {Kind::block, span_of(file, file.text()), "", BlockParser(file).parse_file()};
  mangle_private_names(tree);
  resolve_class_scopes(tree);
  return tree;
}

Node parse_expression(const SourceFile& file) {
  try {
    return parse_only_expression(file);
  } catch (const SyntaxError& error) {
    throw fault(error.message, error.span).help(error.help);
  }
}

}  // namespace statesum::syntax
