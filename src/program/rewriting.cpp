#include "program/rewriting.h"

#include "program/compiler/effects.h"
#include "program/errors.h"

namespace statesum {
namespace {

Node assignment(const std::string& name, const Node& value, Span span) {
  return {Kind::assign, span, "", {{Kind::name, span, name}, value}};
}

// False if the statement does not assign to the name.
bool replace_assigned(Node& statement, const std::string& name, const Node& value) {
  Names assigned;
  for (const Node* target : targets_of(statement)) add_target_names(*target, assigned);
  if (!assigned.contains(name)) return false;

  const Node& target = statement[0];
  Node& source = statement.children.back();
  if (statement.children.size() == 2 && target.is(Kind::name)) {
    source = value;
    return true;
  }
  const bool is_matched = statement.children.size() == 2 && source.is(Kind::tuple) &&
                          source.children.size() == target.children.size();
  for (size_t i = 0; is_matched && i < target.children.size(); ++i) {
    if (!target[i].is(Kind::name, name)) continue;
    source.children[i] = value;
    return true;
  }

  // The other targets of `a = b = 0` keep their value.
  const Span span = statement.span;
  statement = {Kind::block, span, "", {statement, assignment(name, value, span)}};
  return true;
}

void replace_returns(Node& node, const Node& outcome) {
  if (opens_scope(node)) return;
  for (Node& child : node.children) replace_returns(child, outcome);
  if (!node.is(Kind::return_statement)) return;

  const Node returned = node[0].is(Kind::absent) ? Node{Kind::constant, node.span, "None"} : node[0];
  const Node replaced = {Kind::return_statement, node.span, "", {outcome}};
  node = {Kind::block, node.span, "", {assignment("result", returned, node.span), replaced}};
}

// Drops the statements that only feed local variables on which nothing that matters depends.
class Slicer {
 public:
  Slicer(const Node& module, const Node& function)
      : effects_(module), locals_(ScopeNames::of_function(function).assigned), private_(locals_) {
    // A variable's value is its own while it is only ever given literals and new containers.
    for (const Node& parameter : function[0].children) private_.erase(parameter[0].text);
    walk(function[1], [&](const Node& node) {
      Names assigned;
      for (const Node* target : targets_of(node)) add_target_names(*target, assigned);
      const bool is_new = node.is(Kind::augmented) || (node.is(Kind::assign) && is_new_value(node));
      std::erase_if(private_, [&](const std::string& name) { return !is_new && assigned.contains(name); });
      return true;
    });
  }

  void slice(Node& body) {
    for (size_t known = SIZE_MAX; std::exchange(known, needed_.size()) != needed_.size();) gather_needs(body);
    drop_needless(body);
  }

 private:
  static bool is_new_value(const Node& statement) {
    const Node& value = statement.children.back();
    if (value.is(Kind::number) || value.is(Kind::string)) return true;
    return statement.children.size() == 2 && statement[0].is(Kind::name) &&
           (value.is(Kind::list) || value.is(Kind::dict) || value.is(Kind::set) || value.is(Kind::binary) ||
            (value.is(Kind::call) && value.children.size() == 1 &&
             is_one_of(value[0].text, {"list", "set", "dict", "Counter"})));
  }

  bool is_idle(std::string_view name, const Names& among) const {
    return among.contains(name) && !needed_.contains(name);
  }

  // The expressions of a statement that is needless apart from their effects, or nothing if it is needed.
  std::optional<std::vector<Node>> remains_of(const Node& statement) const {
    if (statement.is(Kind::assign) && statement.children.size() == 2 && statement[0].is(Kind::name)) {
      if (is_idle(statement[0].text, locals_)) return std::vector{statement[1]};
    } else if ((statement.is(Kind::assign) || statement.is(Kind::augmented)) &&
               statement.children.size() == 2) {
      const Node& target = statement[0];
      if (target.is(Kind::name) && is_idle(target.text, private_)) return std::vector{statement[1]};
      if (target.is(Kind::subscript) && target[0].is(Kind::name) && is_idle(target[0].text, private_)) {
        return std::vector{statement[1], target[1]};
      }
    } else if (statement.is(Kind::expression) && statement[0].is(Kind::call)) {
      const Node& call = statement[0];
      const bool adds = call[0].is(Kind::attribute) && is_one_of(call[0].text, {"append", "add"}) &&
                        call.children.size() == 2;
      if (adds && call[0][0].is(Kind::name) && is_idle(call[0][0].text, private_))
        return std::vector{call[1]};
      if (effects_.library_name(call[0], locals_) == "builtins.print" && effects_.is_pure(call, locals_))
        return std::vector<Node>();
    }
    return std::nullopt;
  }

  bool is_needless_branch(const Node& statement) const {
    const auto is_needless = [&](const Node& inner) {
      const std::optional<std::vector<Node>> remains = remains_of(inner);
      return remains ? std::ranges::all_of(*remains,
                                           [&](const Node& part) { return effects_.is_pure(part, locals_); })
                     : inner.is(Kind::pass) || is_needless_branch(inner);
    };
    return statement.is(Kind::if_statement) && effects_.is_pure(statement[0], locals_) &&
           std::ranges::all_of(statement[1].children, is_needless) &&
           std::ranges::all_of(statement[2].children, is_needless);
  }

  static bool is_compound(const Node& node) {
    return node.is(Kind::block) || node.is(Kind::if_statement) || node.is(Kind::while_loop) ||
           node.is(Kind::for_loop);
  }

  void gather_needs(const Node& node) {
    if (is_needless_branch(node)) return;
    if (const std::optional<std::vector<Node>> remains = remains_of(node)) {
      for (const Node& part : *remains) {
        if (!effects_.is_pure(part, locals_)) needed_.merge(free_names(part));
      }
    } else if (is_compound(node)) {
      for (const Node& child : node.children) gather_needs(child);
    } else {
      needed_.merge(free_names(node));
    }
  }

  void drop_needless(Node& node) const {
    if (is_needless_branch(node)) {
      node = {Kind::pass, node.span};
    } else if (const std::optional<std::vector<Node>> remains = remains_of(node)) {
      node = {Kind::block, node.span};
      for (const Node& part : *remains) {
        if (!effects_.is_pure(part, locals_))
          node.children.push_back({Kind::expression, part.span, "", {part}});
      }
    } else if (is_compound(node)) {
      for (Node& child : node.children) drop_needless(child);
    }
  }

  Effects effects_;
  Names locals_;
  Names private_;
  Names needed_;
};

}  // namespace

bool replace_first_assignment(Node& block, const std::string& name, const Node& value) {
  if (opens_scope(block)) return false;
  if (block.is(Kind::assign)) return replace_assigned(block, name, value);
  return std::ranges::any_of(block.children,
                             [&](Node& child) { return replace_first_assignment(child, name, value); });
}

void replace_outcome(const Node& module, Node& function, const Node& outcome) {
  Node& body = function.children[1];
  body.children.push_back({Kind::return_statement, function.span, "", {Node()}});
  replace_returns(body, outcome);
  Slicer(module, function).slice(body);
}

void expect_plain_function(const Node& function) {
  walk_scope(function[1], [&](const Node& node) {
    if (node.is(Kind::yield))
      throw unsupported("`yield` in the model itself", node.span).help("a model returns its outcome");
  });
  for (size_t i = 2; i < function.children.size(); ++i) {
    const Node& decorator = function[i].is(Kind::call) ? function[i][0] : function[i];
    if (!is_one_of(decorator.text, {"njit", "jit"})) {
      throw unsupported(fmt::format("the decorator `{}` on the model itself", decorator.span.text()),
                        decorator.span)
          .help("remove it, or call the decorated function from a plain one");
    }
  }
}

}  // namespace statesum
