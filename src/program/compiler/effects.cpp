#include "program/compiler/effects.h"

#include <ranges>

#include "program/library.h"

namespace statesum {
namespace {

bool is_changing_method(std::string_view name) {
  return is_one_of(name, {"append",
                          "appendleft",
                          "extend",
                          "extendleft",
                          "insert",
                          "pop",
                          "popleft",
                          "popitem",
                          "remove",
                          "discard",
                          "clear",
                          "sort",
                          "reverse",
                          "rotate",
                          "add",
                          "update",
                          "subtract",
                          "setdefault",
                          "difference_update",
                          "intersection_update",
                          "symmetric_difference_update",
                          "fill",
                          "put",
                          "resize"});
}

// Of a generator of random numbers, whatever it is called.
bool is_drawing_method(std::string_view name) {
  return is_one_of(name,
                   {"randint", "randrange", "choice", "choices", "sample", "shuffle", "random", "uniform",
                    "getrandbits", "binomialvariate", "integers", "binomial", "permutation", "rand"});
}

std::string method_key(std::string_view name) {
  return "." + std::string(name);
}

// Nothing is known about other modules, whose functions might change what they are given.
bool is_pure_library(std::string_view name) {
  const bool is_known =
      is_one_of(name.substr(0, name.find('.')),
                {"builtins",   "collections", "datetime", "fractions", "functools",  "itertools", "math",
                 "matplotlib", "numba",       "numpy",    "pandas",    "plotly",     "pprint",    "pylab",
                 "random",     "scipy",       "seaborn",  "statesum",  "statistics", "string",    "sys",
                 "tabulate",   "time",        "tqdm",     "typing",    "logging"});
  return is_known && !library_draws(name) &&
         !is_one_of(name, {"builtins.next", "builtins.exec", "builtins.eval", "builtins.setattr",
                           "builtins.exit", "builtins.quit", "sys.exit", "numpy.put", "numpy.place",
                           "numpy.putmask", "numpy.copyto", "numpy.add.at", "numpy.fill_diagonal",
                           "statesum.require", "statesum.weigh", "functools.reduce"});
}

bool makes_iterator(const Node& node) {
  if (node.is(Kind::comprehension, "generator")) return true;
  if (!node.is(Kind::call)) return false;
  return is_one_of(node[0].text,
                   {"iter", "map", "filter", "zip", "enumerate", "reversed", "cycle", "chain", "islice",
                    "repeat", "product", "combinations", "combinations_with_replacement", "groupby",
                    "permutations", "pairwise", "accumulate", "elements"}) ||
         (node[0].text == "count" && (node[0].is(Kind::name) || node[0][0].text == "itertools"));
}

// A value that nothing else refers to yet.
bool is_fresh(const Node& value) {
  return value.is(Kind::number) || value.is(Kind::string) || value.is(Kind::constant) ||
         value.is(Kind::unary) || value.is(Kind::binary) || value.is(Kind::list) || value.is(Kind::set) ||
         value.is(Kind::dict) || value.is(Kind::comprehension);
}

// The names whose values, or parts of them, the expression's value may share.
void add_shared_names(const Node& value, Names& names) {
  walk(value, [&](const Node& node) {
    if (node.is(Kind::name)) names.insert(node.text);
    if (node.is(Kind::subscript)) add_shared_names(node[0], names);
    if (node.is(Kind::call) && node[0].is(Kind::name)) {
      const bool gives_new =
          is_one_of(node[0].text, {"range", "len", "sum", "int", "float", "str", "abs", "round"});
      for (size_t i = 1; i < node.children.size() && !gives_new; ++i) add_shared_names(node[i], names);
      return false;
    }
    return !node.is(Kind::subscript) && !node.is(Kind::binary) && !node.is(Kind::comparison) &&
           !is_function(node);
  });
}

}  // namespace

Effects::Effects(const Node& module) : top_level_names_(ScopeNames(module).assigned) {
  walk(module, [&](const Node& node) {
    imports_.add(node);
    return true;
  });
  find_hidden_changes(module);
  find_methods(module);

  std::vector<const Node*> definitions;
  walk_scope(module, [&](const Node& node) {
    if (node.is(Kind::function)) functions_.emplace(node.text, &node);
    if (node.is(Kind::function) || node.is(Kind::class_definition) || node.is(Kind::assign))
      definitions.push_back(&node);
    if (!node.is(Kind::assign) && !node.is(Kind::for_loop)) return;

    Names targets;
    Names shared;
    for (const Node* target : targets_of(node)) add_target_names(*target, targets);
    add_shared_names(node.is(Kind::assign) ? node.children.back() : node[1], shared);
    for (const std::string& target : targets) {
      for (const std::string& source : shared) aliases_.emplace(target, source);
    }
  });

  for (size_t known = SIZE_MAX; std::exchange(known, drawers_.size()) != drawers_.size();) {
    for (const auto& [name, function] : functions_) {
      if (name.starts_with('.') && !drawers_.contains(name) && mentions_draw(*function))
        drawers_.insert(name);
    }
    for (const Node* definition : definitions) {
      if (!definition->is(Kind::assign)) {
        if (!drawers_.contains(definition->text) && draws_by_name(*definition))
          drawers_.insert(definition->text);
      } else if (holds_drawer(definition->children.back())) {
        for (const Node* target : targets_of(*definition)) add_target_names(*target, drawers_);
      }
    }
  }

  for (size_t known = SIZE_MAX; std::exchange(known, impure_functions_.size()) != impure_functions_.size();) {
    for (const auto& [name, function] : functions_) {
      if (!impure_functions_.contains(name) && !is_pure_function(*function)) impure_functions_.insert(name);
    }
  }
}

// A class's ordinary methods are known by their own names, so making an instance draws only if the rest does.
bool Effects::draws_by_name(const Node& definition) const {
  if (!definition.is(Kind::class_definition)) return mentions_draw(definition);

  return std::ranges::any_of(definition[1].children, [&](const Node& member) {
    const bool is_ordinary_method = member.is(Kind::function) && !member.text.starts_with("__");
    return !is_ordinary_method && mentions_draw(member);
  });
}

void Effects::find_methods(const Node& module) {
  walk(module, [&](const Node& node) {
    has_player_ |= node.text == "decide" && !node.is(Kind::string);
    for (const Node& name : node.is(Kind::global) ? std::span(node.children) : std::span<const Node>())
      reassigned_.insert(name.text);
    if (!node.is(Kind::class_definition)) return true;

    for (const Node& member : node[1].children) {
      if (!member.is(Kind::function)) continue;
      functions_.emplace(method_key(member.text), &member);

      // Any operator might call it.
      has_loose_iterators_ |= member.text.starts_with("__") &&
                              !is_one_of(member.text, {"__init__", "__str__", "__repr__"}) &&
                              mentions_draw(member);
    }
    return true;
  });
}

// An iterator is loose unless a loop or a function of the library takes it at once.
void Effects::find_hidden_changes(const Node& module) {
  walk(module, [&](const Node& node) {
    has_default_dicts_ |= node.text == "defaultdict" && !node.is(Kind::string);
    has_loose_iterators_ |= node.is(Kind::yield);

    const bool takes_at_once =
        node.is(Kind::for_loop) || node.is(Kind::for_clause) || node.is(Kind::starred) ||
        (node.is(Kind::call) && (library_name(node[0]) || node[0].is(Kind::attribute, "join")));
    has_loose_iterators_ |= !takes_at_once && std::ranges::any_of(node.children, makes_iterator);
    return true;
  });
}

std::optional<std::string> Effects::library_name(const Node& node, const Names& hidden) const {
  if (node.is(Kind::attribute)) {
    const std::optional<std::string> owner = library_name(node[0], hidden);
    return owner ? std::optional(*owner + "." + node.text) : std::nullopt;
  }
  if (!node.is(Kind::name) || hidden.contains(node.text)) return std::nullopt;
  if (std::optional<std::string> member = library_node_name(node.text)) return member;
  if (const auto import = imports_.names.find(node.text); import != imports_.names.end())
    return import->second;
  if (top_level_names_.contains(node.text)) return std::nullopt;

  for (const std::string& module : imports_.starred_modules | std::views::reverse) {
    std::string member = module + "." + node.text;
    const bool is_random = module == "random" || module == "numpy.random";
    if (find_builtin(member) || (node.text == "random" && is_hidden_by_numpy(module, node.text)) ||
        (is_random && is_one_of(node.text, {"choices", "sample", "gauss", "randint", "rand", "choice"})) ||
        (module == "statesum" && library_draws(member))) {
      return member;
    }
  }
  return "builtins." + node.text;
}

bool Effects::mentions_draw(const Node& node, const Names& hidden) const {
  if (is_function(node)) {
    Names inner = ScopeNames::of_function(node).assigned;
    inner.insert(hidden.begin(), hidden.end());
    return std::ranges::any_of(node.children, [&](const Node& child) { return mentions_draw(child, inner); });
  }
  if (node.is(Kind::comprehension)) {
    Names inner = hidden;
    for (const Node& clause : node.children) {
      if (clause.is(Kind::for_clause)) add_target_names(clause[0], inner);
    }

    // The first iterable is evaluated outside, where a target's name may mean something else.
    return std::ranges::any_of(node.children, [&](const Node& child) {
      return mentions_draw(child, inner) || (child.is(Kind::for_clause) && mentions_draw(child[1], hidden));
    });
  }
  if (node.is(Kind::name) && drawers_.contains(node.text) && !hidden.contains(node.text)) return true;
  if (const std::optional<std::string> name = library_name(node, hidden)) {
    return library_draws(*name) || *name == "random" || *name == "numpy.random";
  }
  if (node.is(Kind::attribute) && drawers_.contains(method_key(node.text))) return true;
  const bool is_method_call =
      node.is(Kind::call) && node[0].is(Kind::attribute) && !library_name(node[0], hidden);
  if (is_method_call && is_drawing_method(node[0].text) && !functions_.contains(method_key(node[0].text)))
    return true;

  if (node.is(Kind::alias)) return false;
  return std::ranges::any_of(node.children, [&](const Node& child) { return mentions_draw(child, hidden); });
}

// `pick = random.choice` and `rng = default_rng()` hold something that draws; `x = randint(1, 6)` does not.
bool Effects::holds_drawer(const Node& value) const {
  if (value.is(Kind::call)) {
    const std::string full_name = library_name(value[0]).value_or(value[0].text);
    const std::string name = full_name.substr(full_name.rfind('.') + 1);
    if (is_one_of(name, {"Random", "SystemRandom", "RandomState", "default_rng"})) return true;
    return name == "partial" && mentions_draw(value);
  }
  if (value.is(Kind::name) || value.is(Kind::attribute) || value.is(Kind::lambda))
    return mentions_draw(value);
  return std::ranges::any_of(value.children, [&](const Node& part) { return holds_drawer(part); });
}

bool Effects::runs_draw(const Node& statement) const {
  if (opens_scope(statement)) return false;
  if (statement.is(Kind::call) && !holds_drawer(statement)) return mentions_draw(statement);
  return std::ranges::any_of(statement.children, [&](const Node& part) { return runs_draw(part); });
}

bool Effects::calls_unknown(const Node& node, const Names& hidden) const {
  return find_node(node, [&](const Node& part) {
           return part.is(Kind::call) && !part[0].is(Kind::attribute) && !library_name(part[0], hidden) &&
                  !(functions_.contains(part[0].text) && !hidden.contains(part[0].text));
         }) != nullptr;
}

bool Effects::is_pure_call(const Node& call, const Names& hidden) const {
  const auto is_known = [&](const Node& function) {
    return function.is(Kind::lambda) || function.is(Kind::attribute) || function.is(Kind::constant) ||
           library_name(function, hidden) ||
           (function.is(Kind::name) && functions_.contains(function.text) && !hidden.contains(function.text));
  };

  // Whether a known function is pure is checked where it is named.
  const bool applies_first = is_one_of(call[0].text, {"map", "filter"}) && call.children.size() > 1;
  if (has_loose_iterators_ || !is_known(call[0]) || (applies_first && !is_known(call[1]))) return false;
  if (call[0].text == "accumulate" || call[0].text == "groupby") return call.children.size() <= 2;
  return std::ranges::none_of(
      call.children, [&](const Node& part) { return part.is(Kind::keyword, "key") && !is_known(part[0]); });
}

// `fresh` are the local names whose values nothing outside can see.
bool Effects::is_pure_node(const Node& node, const Names& hidden, const Names& fresh) const {
  const auto is_fresh_name = [&](const Node& name) {
    return name.is(Kind::name) && fresh.contains(name.text);
  };
  for (const Node* target : targets_of(node)) {
    const bool changes_outside =
        find_node(*target, [&](const Node& part) {
          return (part.is(Kind::subscript) || part.is(Kind::attribute)) && !is_fresh_name(part[0]);
        }) != nullptr;
    if (changes_outside || (node.is(Kind::augmented) && !is_fresh_name(*target) && !node[1].is(Kind::number)))
      return false;
  }
  if (const std::optional<std::string> name = library_name(node, hidden); name && !is_pure_library(*name))
    return false;

  switch (node.kind) {
    case Kind::name:
      return hidden.contains(node.text) ||
             (!impure_functions_.contains(node.text) && !drawers_.contains(node.text));
    case Kind::attribute:
      if (impure_functions_.contains(method_key(node.text)) || drawers_.contains(method_key(node.text)))
        return false;
      if (library_name(node, hidden)) return true;
      return !is_drawing_method(node.text) && (!is_changing_method(node.text) || is_fresh_name(node[0]));
    case Kind::call:
      return is_pure_call(node, hidden);
    case Kind::subscript:
      return !has_default_dicts_;
    case Kind::for_loop:
    case Kind::for_clause:
    case Kind::starred:
      return !has_loose_iterators_;
    case Kind::comparator:
      return !has_loose_iterators_ || !node.text.ends_with("in");
    default:
      return !node.is(Kind::walrus) && !node.is(Kind::yield) && !node.is(Kind::global) &&
             !node.is(Kind::nonlocal);
  }
}

bool Effects::is_pure(const Node& expression, const Names& hidden, const Names& harmless) const {
  return find_node(expression, [&](const Node& node) {
           const bool is_harmless =
               node.is(Kind::subscript) && node[0].is(Kind::name) && harmless.contains(node[0].text);
           return !is_harmless && !is_pure_node(node, hidden, {});
         }) == nullptr;
}

bool Effects::is_pure_function(const Node& function) const {
  const Names locals = names_bound_anywhere(function[1]);
  Names hidden = ScopeNames::of_function(function).assigned;
  hidden.insert(locals.begin(), locals.end());

  Names shared;
  walk(function, [&](const Node& node) {
    if (node.is(Kind::parameter) || node.is(Kind::for_loop) || node.is(Kind::for_clause))
      add_target_names(node[0], shared);
    if (!node.is(Kind::assign)) return true;
    for (const Node* target : targets_of(node)) {
      if (!target->is(Kind::name) || !is_fresh(node.children.back())) add_target_names(*target, shared);
    }
    return true;
  });
  Names fresh;
  std::ranges::set_difference(locals, shared, std::inserter(fresh, fresh.end()));

  return !drawers_.contains(function.text) && find_node(function[1], [&](const Node& node) {
                                                return !is_pure_node(node, hidden, fresh);
                                              }) == nullptr;
}

// The names whose values are changed in place, directly or by a function that they are passed to.
void Effects::add_mutated(const Node& root, Names& mutated) const {
  walk_scope(root, [&](const Node& node) {
    for (const Node* target : targets_of(node)) {
      walk(*target, [&](const Node& part) {
        const bool is_item = part.is(Kind::subscript) || part.is(Kind::attribute);
        if (is_item || node.is(Kind::augmented)) mutated.emplace(root_name(part));
        return !is_item;
      });
    }
    if (!node.is(Kind::call)) return;

    const bool is_own_method =
        node[0].is(Kind::attribute) && impure_functions_.contains(method_key(node[0].text));
    if (is_own_method || (node[0].is(Kind::attribute) && is_changing_method(node[0].text)))
      add_shared_names(node[0][0], mutated);
    const std::string name = library_name(node[0]).value_or("");
    if (is_own_method || impure_functions_.contains(node[0].text) || name.ends_with(".shuffle") ||
        name.starts_with("heapq.") || name.starts_with("bisect.insort")) {
      for (size_t i = 1; i < node.children.size(); ++i) add_shared_names(node[i], mutated);
    }
  });
}

void Effects::add_changes_by_calls(const Node& node, Names& changed, std::set<const Node*>& visited) const {
  Names called = free_names(node);
  walk(node, [&](const Node& part) {
    if (part.is(Kind::attribute)) called.insert(method_key(part.text));
    return true;
  });

  for (const std::string& name : called) {
    if (!impure_functions_.contains(name)) continue;
    const auto [first, last] = functions_.equal_range(name);
    for (auto entry = first; entry != last; ++entry) {
      const Node& function = *entry->second;
      if (!visited.insert(&function).second) continue;

      // Once it changes anything through a local name, that may be any value that it reads.
      ScopeNames scope = ScopeNames::of_function(function);
      Names mutated;
      add_mutated(function[1], mutated);
      const bool through_local =
          std::ranges::any_of(mutated, [&](const auto& m) { return scope.assigned.contains(m); });
      changed.merge(scope.globals);
      for (const std::string& outer : closure_names(function)) {
        if (mutated.contains(outer) || (through_local && !functions_.contains(outer))) changed.insert(outer);
      }
      add_changes_by_calls(function, changed, visited);
    }
  }
}

Names Effects::changes(const Node& statement) const {
  Names changed = ScopeNames(statement).assigned;
  if (opens_scope(statement)) return changed;

  Names mutated;
  std::set<const Node*> visited;
  add_mutated(statement, mutated);
  add_changes_by_calls(statement, mutated, visited);

  std::vector<std::string> pending(mutated.begin(), mutated.end());
  while (!pending.empty()) {
    const auto [first, last] = aliases_.equal_range(pending.back());
    pending.pop_back();
    for (auto alias = first; alias != last; ++alias) {
      if (mutated.insert(alias->second).second) pending.push_back(alias->second);
    }
  }
  std::erase_if(mutated, [&](const std::string& name) { return functions_.contains(name); });
  changed.merge(mutated);
  return changed;
}

}  // namespace statesum
