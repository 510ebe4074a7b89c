// The parser's place among the tokens, and the means to build nodes and to complain.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "base/scoped.h"
#include "syntax/lexer.h"
#include "syntax/tree.h"

namespace statesum::syntax {

// Bounds both the parser's own recursion and that of every walk over a tree.
constexpr int kDeepestTree = 1000;

// Never moves past the `end` of a line by itself. Every complaint is a thrown SyntaxError.
class Cursor {
 public:
  Cursor(const SourceFile& file, const Token* first) : file_(&file), first_(first), next_(first) {}

  const Token& peek() const { return *next_; }
  const Token& peek_second() const { return at_end() ? *next_ : next_[1]; }
  bool at(std::string_view text) const { return next_->is(text); }
  bool at(Token::Type type) const { return next_->type == type; }
  bool at_end() const { return at(Token::Type::end); }

  const Token& advance() { return at_end() ? *next_ : *next_++; }
  void move_to(const Token* token) { next_ = token; }

  bool accept(std::string_view text) {
    if (!at(text)) return false;
    ++next_;
    return true;
  }

  void expect(std::string_view text);
  Node expect_name();

  Span span(std::string_view text) const { return span_of(*file_, text); }
  Span here() const { return span(next_->text); }

  // From `start` through the last token that was taken. The place of an error may lie past every token, as an
  // open string does, and is then the whole of it.
  Span since(Span start) const {
    const Span last = span(next_[-1].text);
    return last.end < start.begin ? start : start.through(last);
  }

  // A node from `start` through the last token that was taken, which may be for one of the arguments.
  Node finish(Kind kind, Span start, std::string_view text = "", std::vector<Node> children = {}) const;

  // Says that `expected` should stand here, with a hint if the token that does is a known slip.
  [[noreturn]] void fail_expecting(std::string_view expected) const;

  // Counts one level of recursion for as long as it lives.
  class Nesting : Pinned {
   public:
    explicit Nesting(Cursor& cursor);
    ~Nesting() { --cursor_.depth_; }

   private:
    Cursor& cursor_;
  };

 private:
  const SourceFile* file_;
  const Token* first_;
  const Token* next_;
  int depth_ = 0;
};

// Throws a SyntaxError if the tree grows too deep.
Node make_node(Kind kind, Span span, std::string_view text = "", std::vector<Node> children = {});

// A list of children. A braced list would copy each subtree.
template <class... Nodes>
std::vector<Node> nodes(Nodes... children) {
  std::vector<Node> list;
  list.reserve(sizeof...(children));
  (list.push_back(std::move(children)), ...);
  return list;
}

}  // namespace statesum::syntax
