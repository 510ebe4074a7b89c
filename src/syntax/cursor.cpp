#include "syntax/cursor.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "syntax/names.h"

namespace statesum::syntax {
namespace {

using Type = Token::Type;

SyntaxError too_deep(Span span) {
  return {span, fmt::format("this is nested or chained more than {} levels deep", kDeepestTree),
          "split it into several statements, or use a loop or a table"};
}

std::string describe(const Token& token) {
  if (token.type == Type::end) return "the end of the line";
  if (token.type == Type::string || token.type == Type::f_start) return "a string";
  return fmt::format("`{}`", shortened(token.text, 40));
}

// For habits from other languages. `before` is null at the start of the file.
std::string hint(const Token* before, const Token& found) {
  const auto follows = [&](std::string_view text) { return before != nullptr && before->is(text); };
  if (found.is("=") && follows("==")) return "write `==` to compare";
  if (found.is("=")) return "`=` assigns; write `==` to compare";
  if (found.is("<>")) return "write `!=`";
  if (found.is("!")) return "write `not`";
  if (found.is("&") && follows("&")) return "write `and`";
  if (found.is("|") && follows("|")) return "write `or`";
  if (found.is("<") && follows("=")) return "write `<=`";
  if (found.is(">") && follows("=")) return "write `>=`";
  if (found.is("//")) return "a comment begins with `#`";
  if (found.is("if") && follows("else")) return "write `elif`";
  if (found.is("{") || found.is("then")) return "a block begins with `:`, and is indented";

  const bool doubled = found.type == Type::end && (follows("+") || follows("-"));
  if (doubled)
    return "to count up or down write `+= 1` or `-= 1`; to go on in the next line, put brackets around the "
           "whole";
  return "";
}

}  // namespace

void Cursor::expect(std::string_view text) {
  if (!accept(text)) fail_expecting(fmt::format("`{}`", text));
}

Node Cursor::expect_name() {
  if (at(Type::keyword)) {
    throw SyntaxError{here(), fmt::format("`{}` is a keyword, so it cannot be a name", peek().text),
                      "choose another name"};
  }
  if (!at(Type::name)) fail_expecting("a name");
  const Span place = here();
  std::optional<std::string> name = normalized_name(advance().text);
  if (!name) {
    throw SyntaxError{place, "statesum does not support a name that Python would first normalize",
                      "spell it with plain letters, without ligatures or combining marks"};
  }
  return make_node(Kind::name, place, std::move(*name));
}

Node Cursor::finish(Kind kind, Span start, std::string_view text, std::vector<Node> children) const {
  return make_node(kind, since(start), text, std::move(children));
}

void Cursor::fail_expecting(std::string_view expected) const {
  const Token* before = next_ == first_ ? nullptr : next_ - 1;
  throw SyntaxError{here(), fmt::format("expected {}, but found {}", expected, describe(peek())),
                    hint(before, peek())};
}

Cursor::Nesting::Nesting(Cursor& cursor) : cursor_(cursor) {
  if (cursor_.depth_ >= kDeepestTree) throw too_deep(cursor_.here());
  ++cursor_.depth_;
}

Node make_node(Kind kind, Span span, std::string_view text, std::vector<Node> children) {
  int height = 0;
  for (const Node& child : children) height = std::max(height, child.height + 1);
  if (height > kDeepestTree) throw too_deep(span);
  return {kind, span, std::string(text), std::move(children), height};
}

}  // namespace statesum::syntax
