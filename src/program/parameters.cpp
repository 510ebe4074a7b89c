#include "program/parameters.h"

#include "program/compiler/names.h"

namespace statesum {
namespace {

bool assigns(const Node& statement, const std::string& name) {
  bool found = false;
  walk_scope(statement, [&](const Node& node) {
    found |= node.is(Kind::assign) && ScopeNames(node).assigned.contains(name);
  });
  return found;
}

bool is_loop(const Node& statement) {
  return statement.is(Kind::for_loop) || statement.is(Kind::while_loop);
}

class Replacer {
 public:
  Replacer(const Node& scope, const std::string& name, const Node& value) : name_(name), value_(value) {
    walk_scope(scope, [&](const Node& node) { is_shared_ |= opens_scope(node) && is_read_in(node, name); });
  }

  // A branch might not be taken, or its test might be unknown, so the value is set before it.
  bool replace_at_top(Node& block) {
    return replace_until_read(block, [&](Node& statement) {
      if (statement.is(Kind::assign)) return replace_value(statement);
      if (statement.is(Kind::block)) return static_cast<void>(replace_at_top(statement));

      replace_within(statement, false);
      statement = {Kind::block, statement.span, "", {assignment(statement.span), statement}};
    });
  }

 private:
  template <class Replace>
  bool replace_until_read(Node& block, const Replace& replace) {
    bool has_replaced = false;
    for (Node& statement : block.children) {
      const bool is_use = may_read(statement);
      if (has_replaced && is_use) break;
      if (!assigns(statement, name_)) continue;
      replace(statement);
      has_replaced = true;
      if (is_use) break;
    }
    return has_replaced;
  }

  // In a loop the assignment stays, since it sets the variable back in each pass.
  void replace_within(Node& node, bool is_in_loop) {
    if (node.is(Kind::block)) {
      replace_until_read(node, [&](Node& statement) { replace_within(statement, is_in_loop); });
    } else if (!node.is(Kind::assign)) {
      for (Node& part : node.children) {
        if (!opens_scope(part)) replace_within(part, is_in_loop || is_loop(node));
      }
    } else if (is_in_loop || node.children.size() > 2 || !node[0].is(Kind::name)) {
      replace_value(node);
    } else {
      node = {Kind::pass, node.span};
    }
  }

  void replace_value(Node& statement) const {
    const Node& target = statement[0];
    Node& source = statement.children.back();
    if (statement.children.size() == 2 && target.is(Kind::name)) {
      source = value_;
      return;
    }

    const auto is_starred = [](const Node& part) { return part.is(Kind::starred); };
    const bool is_matched = statement.children.size() == 2 && source.is(Kind::tuple) &&
                            source.children.size() == target.children.size() &&
                            std::ranges::none_of(source.children, is_starred);
    for (size_t i = 0; is_matched && i < target.children.size(); ++i) {
      if (!target[i].is(Kind::name, name_)) continue;
      source.children[i] = value_;
      return;
    }

    // The other targets of `a = b = 0` keep their value.
    statement = {Kind::block, statement.span, "", {statement, assignment(statement.span)}};
  }

  Node assignment(Span span) const { return {Kind::assign, span, "", {{Kind::name, span, name_}, value_}}; }

  // Defining a function reads only its defaults, and any call may be of one that reads the variable.
  bool may_read(const Node& statement) const {
    if (statement.is(Kind::function)) return mentions(statement[0], name_);
    const auto is_call = [](const Node& node) { return node.is(Kind::call); };
    const bool is_own_value = statement.is(Kind::assign) && statement[0].is(Kind::name, name_);
    return is_read_in(statement, name_) ||
           (is_shared_ && !is_own_value && find_node(statement, is_call) != nullptr);
  }

  const std::string& name_;
  const Node& value_;
  bool is_shared_ = false;
};

}  // namespace

bool replace_first_assignments(Node& block, const std::string& name, const Node& value) {
  return Replacer(block, name, value).replace_at_top(block);
}

bool is_read_in(const Node& code, const std::string& name) {
  if (opens_scope(code) || code.is(Kind::comprehension)) return free_names(code).contains(name);

  const auto is_read_by = [&](const Node& part) {
    const bool is_target = code.is(Kind::assign) && &part != &code.children.back();
    const bool has_operands = find_node(part, [](const Node& node) {
                                return node.is(Kind::subscript) || node.is(Kind::attribute);
                              }) != nullptr;
    return (!is_target || has_operands) && is_read_in(part, name);
  };
  return code.is(Kind::name, name) ||
         (!code.is(Kind::global) && std::ranges::any_of(code.children, is_read_by));
}

}  // namespace statesum
