#include "program/analysis/names.h"

#include "program/analysis/facts.h"
#include "program/library/exports.h"
#include "program/library/traits.h"

namespace statesum {
namespace {

// tqdm's submodules all offer the same, and pylab has two names.
std::string canonical_module(const std::string& module) {
  if (module == "matplotlib.pylab") return "pylab";
  return module.starts_with("tqdm.") ? "tqdm" : module;
}

void remove_all(Names& names, const Names& unwanted) {
  std::erase_if(names, [&](const std::string& name) { return unwanted.contains(name); });
}

// What a comprehension needs from outside, apart from its first iterable.
Names inner_names(const Node& comprehension) {
  Names used;
  for (const Node& part : comprehension.children)
    used.merge(free_names(&part == &comprehension[1] ? part[0] : part));
  remove_all(used, loop_targets(comprehension));
  return used;
}

void add_free_names(const Node& root, Names& names) {
  walk(root, [&](const Node& node) {
    if (node.is(Kind::name)) names.insert(node.text);
    if (node.is(Kind::comprehension)) {
      names.merge(inner_names(node));
      add_free_names(node[1][1], names);
      return false;
    }
    if (node.is(Kind::class_definition)) {
      for (const Node& part : node[1].children) {
        const bool is_plain = part.is(Kind::assign) && part.children.size() == 2 && part[0].is(Kind::name);
        add_free_names(is_plain ? part[1] : part, names);
      }
      for (const Node& part : node.children) {
        if (&part != &node[1]) add_free_names(part, names);
      }
      return false;
    }
    if (!is_function(node)) return !node.is(Kind::alias);

    names.merge(closure_names(node));
    for (const Node& parameter : node[0].children) add_free_names(parameter[1], names);
    for (size_t i = 2; i < node.children.size(); ++i) add_free_names(node[i], names);
    return false;
  });
}

}  // namespace

// numpy's other functions with the names of built-ins agree with those on numbers.
bool is_offered_by(const std::string& module, const std::string& name) {
  if (name.starts_with('_')) return false;
  if (traits_of("builtins." + name) == nullptr)
    return is_exported(module, name) || may_export_anything(module);
  return is_exported(module, name) && !is_one_of(name, {"bool", "divmod", "round"}) &&
         (name != "pow" || module == "math");
}

bool is_builtin_name(const std::string& name) {
  return !name.starts_with('_') && traits_of("builtins." + name) != nullptr &&
         !is_obsolete("builtins." + name);
}

bool is_certain_import(const Node& statement) {
  return std::ranges::all_of(statement.children, [&](const Node& alias) {
    if (statement.is(Kind::import)) return is_always_installed(alias.text);
    return is_always_installed(statement.text) &&
           (alias.text == "*" || is_exported(statement.text, alias.text) ||
            may_export_anything(statement.text));
  });
}

bool may_catch_faults(const Node& attempt) {
  const auto catches_them = [](const Node& part) {
    return part.is(Kind::handler) && !part[0].is(Kind::name, "KeyboardInterrupt");
  };
  return !attempt[2].children.empty() || std::ranges::any_of(attempt.children, catches_them);
}

bool has_jump(const Node& statement) {
  return scope_has(statement, [](const Node& node) { return node.is(Kind::return_statement); }) ||
         has_own_jump(statement, Kind::break_statement) || has_own_jump(statement, Kind::continue_statement);
}

bool has_yield(const Node& body) {
  return scope_has(body, [](const Node& node) { return node.is(Kind::yield); });
}

std::vector<Annotated> annotated_names(const Node& class_body) {
  std::vector<Annotated> names;
  walk_scope(class_body, [&](const Node& node) {
    if ((!node.is(Kind::pass) && !node.is(Kind::assign)) || node.text.empty()) return;
    const size_t space = std::min(node.text.find(' '), node.text.size());
    names.push_back({node.text.substr(0, space), node.text.substr(std::min(space + 1, node.text.size()))});
  });
  return names;
}

bool may_reach_its_end(const Node& block) {
  if (block.children.empty()) return true;

  const Node& last = block.children.back();
  if (last.is(Kind::block)) return may_reach_its_end(last);
  if (last.is(Kind::if_statement)) return may_reach_its_end(last[1]) || may_reach_its_end(last[2]);
  if (last.is(Kind::while_loop))
    return !last[0].is(Kind::constant, "True") || has_own_jump(last[1], Kind::break_statement);
  return !last.is(Kind::return_statement) && !last.is(Kind::raise);
}

void add_target_names(const Node& target, Names& names) {
  if (target.is(Kind::name)) names.insert(target.text);
  if (target.is(Kind::tuple) || target.is(Kind::list) || target.is(Kind::starred)) {
    for (const Node& part : target.children) add_target_names(part, names);
  }
}

Names loop_targets(const Node& comprehension) {
  Names targets;
  for (const Node& clause : comprehension.children) {
    if (clause.is(Kind::for_clause)) add_target_names(clause[0], targets);
  }
  return targets;
}

Names declared_globals(const Node& tree) {
  Names names;
  walk_all(tree, [&](const Node& node) {
    if (!node.is(Kind::global)) return;
    for (const Node& name : node.children) names.insert(name.text);
  });
  return names;
}

std::vector<const Node*> targets_of(const Node& node) {
  std::vector<const Node*> targets;
  if (node.is(Kind::assign) || node.is(Kind::del)) {
    for (const Node& child : node.children) targets.push_back(&child);
    if (node.is(Kind::assign)) targets.pop_back();
  } else if (node.is(Kind::augmented) || node.is(Kind::for_loop) || node.is(Kind::walrus)) {
    targets.push_back(&node[0]);
  } else if (node.is(Kind::handler) || node.is(Kind::broken) || node.is(Kind::unsupported_statement)) {
    targets.push_back(&node[1]);
  } else if (node.is(Kind::with_statement)) {
    for (size_t i = 1; i < node.children.size(); ++i) targets.push_back(&node[i][1]);
  }
  return targets;
}

std::string_view root_name(const Node& node) {
  if (node.is(Kind::attribute) || node.is(Kind::subscript)) return root_name(node[0]);
  return node.is(Kind::name) ? std::string_view(node.text) : "";
}

void Imports::add(const Node& statement) {
  if (!is_import(statement)) return;

  for (const Node& alias : statement.children) {
    const bool is_renamed = !alias[0].is(Kind::absent);
    if (alias.text == "*") {
      starred_modules.push_back(canonical_module(statement.text));
      std::erase_if(names,
                    [&](const auto& entry) { return is_offered_by(starred_modules.back(), entry.first); });
    } else if (statement.is(Kind::import_from)) {
      names[is_renamed ? alias[0].text : alias.text] = canonical_module(statement.text) + "." + alias.text;
    } else if (is_renamed) {
      names[alias[0].text] = canonical_module(alias.text);
    } else {
      const std::string package = alias.text.substr(0, alias.text.find('.'));
      names[package] = package;
    }
  }
}

ScopeNames::ScopeNames(const Node& body) {
  walk_scope(body, [&](const Node& node) {
    for (const Node* target : targets_of(node)) add_target_names(*target, assigned);
    if (node.is(Kind::function) || node.is(Kind::class_definition)) assigned.insert(node.text);
    if (node.is(Kind::walrus)) walrus_targets.insert(node[0].text);
    if (node.is(Kind::global) || node.is(Kind::nonlocal)) {
      for (const Node& name : node.children) (node.is(Kind::global) ? globals : nonlocals).insert(name.text);
    }
    imports.add(node);
  });
  remove_all(assigned, globals);
  remove_all(assigned, nonlocals);
}

ScopeNames ScopeNames::of_function(const Node& function) {
  ScopeNames names(function[1]);
  for (const Node& parameter : function[0].children) names.assigned.insert(parameter[0].text);
  return names;
}

Names names_bound_anywhere(const Node& tree) {
  Names names;
  Imports imports;
  walk_all(tree, [&](const Node& node) {
    for (const Node* target : targets_of(node)) add_target_names(*target, names);
    if (node.is(Kind::for_clause) || node.is(Kind::parameter)) add_target_names(node[0], names);
    if (node.is(Kind::function) || node.is(Kind::class_definition)) names.insert(node.text);
    imports.add(node);
  });

  for (const auto& [name, source] : imports.names) names.insert(name);
  for (const std::string& module : imports.starred_modules) {
    for (const char* builtin : {"sum", "any", "all", "min", "max"}) {
      if (is_offered_by(module, builtin)) names.insert(builtin);
    }
  }
  return names;
}

Names free_names(const Node& node) {
  Names names;
  add_free_names(node, names);
  return names;
}

Names closure_names(const Node& function) {
  if (function.is(Kind::comprehension)) return inner_names(function);

  const ScopeNames scope = ScopeNames::of_function(function);
  Names names = free_names(function[1]);
  remove_all(names, scope.assigned);
  for (const auto& [name, source] : scope.imports.names) names.erase(name);
  return names;
}

Consumer consumer_of(const Node& call, const Names& rebound) {
  if (rebound.contains(kEveryName) || !call.is(Kind::call) || call.children.size() < 2 ||
      !call[1].is(Kind::comprehension))
    return Consumer::none;

  const Node& callee = call[0];
  const bool is_lazy = call[1].text == "generator";
  const bool is_alone = call.children.size() == 2;
  if (callee.is(Kind::attribute, "join") && callee[0].is(Kind::string))
    return is_lazy ? Consumer::collects : Consumer::none;
  if (!callee.is(Kind::name) || rebound.contains(callee.text)) return Consumer::none;

  // A list is built whole before it is read. That cannot show if its items are numbers, or if it neither
  // changes anything nor raises.
  const bool is_like_lazy =
      call[1].text == "list" &&
      ((has(call[1], Fact::is_pure) && has(call[1], Fact::cannot_raise)) || has(call[1][0], Fact::is_number));
  if (is_alone && is_one_of(callee.text, {"sum", "min", "max"}) && (is_lazy || is_like_lazy))
    return Consumer::folds;
  if (is_alone && is_lazy && is_one_of(callee.text, {"any", "all"})) return Consumer::folds;

  // The other arguments are worked out before the generator runs.
  const auto can_wait = [&](const Node& argument) {
    const Node& value = argument.is(Kind::keyword) ? argument[0] : argument;
    const bool is_fixed =
        value.is(Kind::constant) || (value.is(Kind::lambda) && has(value, Fact::is_pure) &&
                                     free_names(value[0]).size() == value[0].children.size());
    return is_fixed ||
           (has(call[1], Fact::is_pure) && has(value, Fact::is_harmless) && has(value, Fact::cannot_raise));
  };
  if (is_lazy && std::all_of(call.children.begin() + 2, call.children.end(), can_wait) &&
      is_one_of(callee.text, {"list", "tuple", "set", "frozenset", "sorted"}))
    return Consumer::collects;
  return Consumer::none;
}

Names captured_names(const Node& node, const Names& rebound) {
  Names names;
  std::set<const Node*> inlined = {&node};
  walk(node, [&](const Node& part) {
    if (consumer_of(part, rebound) != Consumer::none) inlined.insert(&part[1]);
    if (is_function(part) || (part.is(Kind::comprehension, "generator") && !inlined.contains(&part))) {
      names.merge(free_names(part));
      return false;
    }
    return true;
  });
  return names;
}

}  // namespace statesum
