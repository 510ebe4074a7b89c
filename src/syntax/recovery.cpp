#include "syntax/recovery.h"

#include <algorithm>
#include <unordered_set>

#include "syntax/vocabulary.h"

namespace statesum::syntax {
namespace {

using Type = Token::Type;
using Tokens = std::span<const Token>;

class NameList {
 public:
  explicit NameList(const Cursor& in) : in_(in) {}

  void add(const Token& token) {
    if (token.type == Type::name && seen_.insert(token.text).second) {
      names_.push_back(make_node(Kind::name, in_.span(token.text), token.text));
    }
  }

  std::vector<Node> take() { return std::move(names_); }

 private:
  const Cursor& in_;
  std::unordered_set<std::string_view> seen_;
  std::vector<Node> names_;
};

// The name in `def name` or `class name`, if the first line that is no decorator is one of these.
const Token* defined_name(Tokens tokens) {
  while (!tokens.empty() && tokens[0].is("@")) {
    tokens = {std::ranges::find(tokens, Type::end, &Token::type) + 1, tokens.end()};
  }
  const bool defines = tokens.size() > 1 && (tokens[0].is("def") || tokens[0].is("class"));
  return defines ? &tokens[1] : nullptr;
}

// Guesses generously: a name too many gives an error that Python would give too, but a name too few would
// let the model run without a statement that its author meant it to have.
void add_changed_names(Tokens statement, NameList& changed) {
  const Token& first = statement[0];
  const bool binds_all = first.is("import") || first.is("from") || first.is("del");
  if (statement.size() > 1 && (statement[1].is(".") || statement[1].is("["))) changed.add(first);

  std::vector<const Token*> candidates;    // since the last `=`
  std::vector<bool> is_subscript_or_call;  // for each open bracket
  int inside = 0;
  bool in_loop_target = false;

  for (size_t i = 0; i < statement.size(); ++i) {
    const Token& token = statement[i];
    const Token& before = statement[i == 0 ? 0 : i - 1];
    in_loop_target = (in_loop_target && !token.is("in")) || (i == 0 && token.is("for"));

    if (first.is("case") && token.type == Type::name && i + 1 < statement.size() && !before.is(".") &&
        !statement[i + 1].is("(") && !statement[i + 1].is("."))
      changed.add(token);

    if (token.opens()) {
      is_subscript_or_call.push_back(i > 0 && (before.type == Type::name || before.closes()));
      inside += is_subscript_or_call.back() ? 1 : 0;
    } else if (token.closes() && !is_subscript_or_call.empty()) {
      inside -= is_subscript_or_call.back() ? 1 : 0;
      is_subscript_or_call.pop_back();
    } else if (token.is(":=")) {
      changed.add(before);
    } else if (inside == 0 && (token.is("=") || is_augmented_assignment(token))) {
      for (const Token* name : candidates) changed.add(*name);
      candidates.clear();
    } else if (binds_all || in_loop_target || before.is("as") || before.is("def") || before.is("class")) {
      changed.add(token);
    } else if (inside == 0 && !before.is(".")) {
      candidates.push_back(&token);
    }
  }
}

std::vector<Node> changed_names(const Cursor& in, Tokens tokens) {
  NameList changed(in);
  if (const Token* name = defined_name(tokens)) {
    changed.add(*name);
    return changed.take();
  }

  size_t start = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].type != Type::end && !tokens[i].is(";")) continue;
    add_changed_names(tokens.subspan(start, i + 1 - start), changed);
    start = i + 1;
  }
  return changed.take();
}

}  // namespace

std::vector<Node> names_in(const Cursor& in, Tokens tokens) {
  NameList names(in);
  for (const Token& token : tokens) names.add(token);
  return names.take();
}

Node broken_statement(const Cursor& in, const SyntaxError& error, Tokens tokens) {
  return make_node(Kind::broken, error.span, error.message,
                   nodes(make_node(Kind::string, error.span, error.help),
                         make_node(Kind::tuple, error.span, "", changed_names(in, tokens)),
                         make_node(Kind::tuple, error.span, "", names_in(in, tokens))));
}

}  // namespace statesum::syntax
