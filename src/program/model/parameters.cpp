#include "program/model/parameters.h"

#include <span>

#include <fmt/format.h>
#include "base/failure.h"
#include "program/analysis/names.h"
#include "program/model/guarded_code.h"

namespace statesum {
namespace {

bool assigns(const Node& statement, const std::string& name) {
  return scope_has(statement, [&](const Node& node) {
    return node.is(Kind::assign) && ScopeNames(node).assigned.contains(name);
  });
}

bool is_loop(const Node& statement) {
  return statement.is(Kind::for_loop) || statement.is(Kind::while_loop);
}

bool is_print(const Node& statement) {
  return statement.is(Kind::expression) && statement[0].is(Kind::call) &&
         statement[0][0].is(Kind::name, "print") &&
         std::ranges::all_of(std::span(statement[0].children).subspan(1),
                             [](const Node& argument) { return !has_kind(argument, Kind::call); });
}

// A parameter stands in for what would be typed.
bool asks_user(const Node& statement) {
  return has_node(statement, [](const Node& node) {
    return !node.is(Kind::string) && is_one_of(node.text, {"argv", "input", "raw_input"});
  });
}

class Replacer {
 public:
  Replacer(const Node& scope, const std::string& name, const Node& value, bool has_replaced = false)
      : scope_(&scope),
        name_(name),
        value_(value),
        others_(ScopeNames(scope).assigned),
        has_replaced_(has_replaced) {
    others_.erase(name);
    is_shared_ =
        scope_has(scope, [&](const Node& node) { return opens_scope(node) && is_read_in(node, name); });
  }

  bool replace(Node& block) {
    for (Node& statement : block.children) {
      if (has_replaced_ && statement.is(Kind::for_loop) && statement[0].is(Kind::name, name_) &&
          !may_read(statement[1])) {
        guard(statement);
        break;
      }
      const bool is_use = may_read(statement) && !is_print(statement);
      if (has_replaced_ && is_use) break;
      if (!assigns(statement, name_)) continue;
      if (has_replaced_ && statement.is(Kind::assign) && &block == scope_ && !asks_user(statement))
        throw overwritten(statement.span);

      replace_in(statement);
      if (is_use) break;
    }
    return has_replaced_;
  }

 private:
  void replace_in(Node& statement) {
    if (statement.is(Kind::block)) {
      replace(statement);
    } else if (statement.is(Kind::assign) && has_replaced_ && !asks_user(statement)) {
      guard(statement);
    } else if (statement.is(Kind::assign)) {
      replace_value(statement);
    } else if (is_main_guard(statement) || (asks_user(statement) && only_sets_it(statement))) {
      remove_assignments(statement);
      statement = {Kind::block, statement.span, "", {assignment(statement.span), statement}};
    } else {
      for (Node& part : statement.children) {
        if (assigns(part, name_)) replace_in(part);
      }
    }
    has_replaced_ = true;
  }

  // `if len(sys.argv) > 1: n = int(sys.argv[1])`, or a `try` that has a default in its handler.
  bool only_sets_it(const Node& statement) const {
    return !is_loop(statement) && ScopeNames(statement).assigned == Names{name_} &&
           !is_read_in(statement, name_);
  }

  void remove_assignments(Node& node) const {
    if (node.is(Kind::assign) && node.children.size() == 2 && node[0].is(Kind::name, name_))
      node = {Kind::pass, node.span};
    for (Node& part : node.children) {
      if (!opens_scope(part)) remove_assignments(part);
    }
  }

  // If this is run before any draw, then it is in every run, and none sees the parameter.
  void guard(Node& statement) const {
    const Span span = statement.span;
    const Node message = {Kind::string, span, overwritten(span).message()};
    const Node call = call_of("builtins._refuse_before_draws", {message}, span);
    statement = {Kind::block, span, "", {{Kind::expression, span, "", {call}}, statement}};
  }

  Failure overwritten(Span span) const {
    return fault(
        fmt::format("the parameter `{}` does not reach the model, since this sets the variable too", name_),
        span);
  }

  void replace_value(Node& statement) const {
    const Node& target = statement[0];
    Node& source = statement.children.back();
    if (statement.children.size() == 2 && target.is(Kind::name)) {
      source = value_;
      return;
    }

    const bool is_matched = statement.children.size() == 2 && source.is(Kind::tuple) &&
                            source.children.size() == target.children.size() && !has_star(source);
    for (size_t i = 0; is_matched && i < target.children.size(); ++i) {
      if (!target[i].is(Kind::name, name_)) continue;
      source.children[i] = value_;
      return;
    }

    // The other targets of `a = b = 0` keep their value.
    statement = {Kind::block, statement.span, "", {statement, assignment(statement.span)}};
  }

  Node assignment(Span span) const { return {Kind::assign, span, "", {{Kind::name, span, name_}, value_}}; }

  // Defining a function reads only its defaults, and any other variable may lead to one that reads this one.
  bool may_read(const Node& statement) const {
    if (statement.is(Kind::function)) return mentions(statement[0], name_);
    const auto may_be_function = [&](const Node& node) {
      return node.is(Kind::name) && others_.contains(node.text);
    };
    return is_read_in(statement, name_) ||
           (is_shared_ &&
            has_node(statement.is(Kind::assign) ? statement.children.back() : statement, may_be_function));
  }

  const Node* scope_;
  const std::string& name_;
  const Node& value_;
  Names others_;
  bool is_shared_ = false;
  bool has_replaced_;
};

}  // namespace

bool replace_first_assignments(Node& block, const std::string& name, const Node& value) {
  return Replacer(block, name, value).replace(block);
}

void guard_assignments(Node& block, const std::string& name, const Node& value) {
  Replacer(block, name, value, true).replace(block);
}

bool is_read_in(const Node& code, const std::string& name) {
  if (opens_scope(code) || code.is(Kind::comprehension)) return free_names(code).contains(name);

  const auto is_read_by = [&](const Node& part) {
    const bool is_target = code.is(Kind::assign) && &part != &code.children.back();
    const bool has_operands = has_kind(part, Kind::subscript) || has_kind(part, Kind::attribute);
    return (!is_target || has_operands) && is_read_in(part, name);
  };
  return code.is(Kind::name, name) ||
         (!code.is(Kind::global) && std::ranges::any_of(code.children, is_read_by));
}

}  // namespace statesum
