// Which names a piece of syntax binds and uses.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/text.h"
#include "syntax/library_nodes.h"
#include "syntax/tree.h"

namespace statesum {

using syntax::call_of;
using syntax::Kind;
using syntax::library_node;
using syntax::library_node_name;
using syntax::name_node;
using syntax::Node;

using Names = std::set<std::string, std::less<>>;

// Visits the node and those below it, in the order of the source, but not below one for which `visit` is
// false.
template <class Visit>
void walk(const Node& node, const Visit& visit) {
  if (!visit(node)) return;
  for (const Node& child : node.children) walk(child, visit);
}

template <class Visit>
void walk_all(const Node& node, const Visit& visit) {
  visit(node);
  for (const Node& child : node.children) walk_all(child, visit);
}

template <class Test>
const Node* find_node(const Node& root, const Test& test) {
  const Node* found = nullptr;
  walk(root, [&](const Node& node) {
    if (found == nullptr && test(node)) found = &node;
    return found == nullptr;
  });
  return found;
}

template <class Test>
bool has_node(const Node& root, const Test& test) {
  return find_node(root, test) != nullptr;
}

inline bool has_kind(const Node& root, Kind kind) {
  return has_node(root, [&](const Node& node) { return node.is(kind); });
}

inline bool has_star(const Node& display) {
  return std::ranges::count(display.children, Kind::starred, &Node::kind) > 0;
}

inline bool is_function(const Node& node) {
  return node.is(Kind::function) || node.is(Kind::lambda);
}

inline bool is_import(const Node& node) {
  return node.is(Kind::import) || node.is(Kind::import_from);
}

inline bool opens_scope(const Node& node) {
  return is_function(node) || node.is(Kind::class_definition);
}

// Like `walk`, but it stays out of nested functions and classes. It does visit their own nodes.
template <class Visit>
void walk_scope(const Node& body, const Visit& visit) {
  walk(body, [&](const Node& node) {
    visit(node);
    return !opens_scope(node);
  });
}

template <class Test>
bool scope_has(const Node& body, const Test& test) {
  return test(body) || (!opens_scope(body) && std::ranges::any_of(body.children, [&](const Node& part) {
           return scope_has(part, test);
         }));
}

// The text of a `return` whose value is that of `--outcome`.
constexpr std::string_view kReturnsOutcome = "outcome";

inline bool mentions(const Node& root, std::string_view name) {
  return has_node(root, [&](const Node& node) { return node.is(Kind::name, name); });
}

// Whether this part of a loop's body has a `break` or a `continue`, as `jump` says, that is for that loop.
// An inner loop keeps those in its body, and passes on those in its `else`.
inline bool has_own_jump(const Node& node, Kind jump) {
  if (node.is(Kind::for_loop) || node.is(Kind::while_loop)) return has_own_jump(node.children.back(), jump);
  return node.is(jump) ||
         std::ranges::any_of(node.children, [&](const Node& part) { return has_own_jump(part, jump); });
}

void add_target_names(const Node& target, Names& names);

// The variables of a comprehension's own loops.
Names loop_targets(const Node& comprehension);

// The names in the `global` statements anywhere in the tree.
Names declared_globals(const Node& tree);

// The targets that this one statement or walrus assigns to or deletes.
std::vector<const Node*> targets_of(const Node& node);

// The name that a chain of attributes and indexes starts from, or "".
std::string_view root_name(const Node& node);

// Whether `from module import *` may give the name a new meaning.
bool is_offered_by(const std::string& module, const std::string& name);

// Whether Python 3 has a built-in of that name, as far as statesum knows.
bool is_builtin_name(const std::string& name);

// Whether the import works wherever the model may run.
bool is_certain_import(const Node& statement);

// False for a `try` that only waits for Ctrl-C.
bool may_catch_faults(const Node& attempt);

// Whether a `return`, `break` or `continue` leads out of it.
bool has_jump(const Node& statement);
bool has_yield(const Node& body);

// What `name: annotation` declares in the body of a class.
struct Annotated {
  std::string name;
  std::string marker;  // "ClassVar", "InitVar", "KW_ONLY" or ""
};
std::vector<Annotated> annotated_names(const Node& class_body);

// False if every way through the block ends in a `return` or a `raise`.
bool may_reach_its_end(const Node& block);

// What the imports of a scope bind: "rnd" to "random", "between" to "random.randint".
struct Imports {
  std::map<std::string, std::string, std::less<>> names;
  std::vector<std::string> starred_modules;

  void add(const Node& statement);
};

// The names of a function's body, or of the top level.
struct ScopeNames {
  Names assigned;  // by anything but an import, and not declared global or nonlocal
  Imports imports;
  Names globals;
  Names nonlocals;
  Names walrus_targets;

  explicit ScopeNames(const Node& body);

  // With the parameters of a function or lambda.
  static ScopeNames of_function(const Node& function);
};

// Every name that anything in the tree binds, in any scope.
Names names_bound_anywhere(const Node& tree);

// The names that the node needs from outside it, its nested functions included.
Names free_names(const Node& node);

// The names that the body of a function, lambda or generator expression needs from the scopes around it.
Names closure_names(const Node& function);

// Among the rebound names, it stands for all: no call is then taken for a built-in's.
constexpr std::string_view kEveryName = "*";

// How a call such as `sum(x for ...)` uses its first argument, if it can be compiled as a plain loop.
enum class Consumer { none, folds, collects };

Consumer consumer_of(const Node& call, const Names& rebound);

// The names that functions nested in the node take from outside themselves.
Names captured_names(const Node& node, const Names& rebound);

}  // namespace statesum
