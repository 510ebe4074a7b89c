#include "program/model/siblings.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include "program/analysis/names.h"
#include "program/library/exports.h"
#include "program/model/global_names.h"
#include "program/model/guarded_code.h"
#include "program/model/replaced_names.h"
#include "program/values/errors.h"
#include "syntax/parser.h"

namespace statesum {
namespace {

struct Sibling {
  Names variables;
  std::map<std::string, std::string, std::less<>> imports;  // of the library
  std::map<std::string, std::string> siblings;
};

// `import random as name` or `from random import choice as name`.
Node import_as(const std::string& source, std::string name, Span span) {
  const size_t dot = source.rfind('.');
  const bool is_member = dot != std::string::npos;
  const Node alias = {Kind::alias, span, source.substr(dot + 1), {name_node(std::move(name), span)}};
  return {
      is_member ? Kind::import_from : Kind::import, span, is_member ? source.substr(0, dot) : "", {alias}};
}

// With those that only its functions assign to.
Names variables_of(const Node& module) {
  Names names = ScopeNames(module).assigned;
  names.merge(declared_globals(module));
  return names;
}

// What the module takes from the one of that name, by `from` or as attributes.
Names names_taken(const Node& module, const std::string& source) {
  Imports imports;
  Names taken;
  walk_all(module, [&](const Node& node) {
    imports.add(node);
    for (const Node& alias : node.is(Kind::import_from, source) ? node.children : std::vector<Node>())
      taken.insert(alias.text);
    const auto entry = node.is(Kind::attribute) ? imports.names.find(node[0].text) : imports.names.end();
    if (entry != imports.names.end() && entry->second == source) taken.insert(node.text);
  });
  return taken;
}

// Each name that a star import gives is imported by itself, so that it can be renamed.
void spell_out_stars(Node& statement, const Names& used) {
  if (!statement.is(Kind::import_from) || statement[0].text != "*") return;
  const Span span = statement[0].span;
  statement.children.clear();
  for (const std::string& name : used) {
    if (is_offered_by(statement.text, name) &&
        !(may_export_anything(statement.text) && is_builtin_name(name)))
      statement.children.push_back({Kind::alias, span, name, {{Kind::absent, span}}});
  }
  if (statement.children.empty()) statement = {Kind::pass, span};
}

template <class Visit>
void for_each_import(Node& node, bool enters_functions, const Visit& visit) {
  if (is_import(node)) return visit(node);
  if (opens_scope(node) && !enters_functions) return;
  for (Node& part : node.children) for_each_import(part, enters_functions, visit);
}

class Includer {
 public:
  Includer(const Node& main, const SiblingReader& read)
      : main_(main), main_variables_(variables_of(main)), read_(read) {}

  // Gives the names under which the module has imported whole siblings.
  std::map<std::string, std::string> include_in(Node& module, const std::string& prefix) {
    std::map<std::string, std::string> whole;
    std::vector<std::vector<Node>> bodies;
    const Node as_written = module;
    for (Node& statement : module.children) {
      std::vector<Node>& before = bodies.emplace_back();
      for_each_import(statement, true, [&](Node& import) {
        replace_import(import, as_written, &import == &statement, before, whole);
      });
    }
    resolve_attributes(module, whole);
    if (!prefix.empty()) rename(module, prefix);

    std::vector<Node> statements;
    for (size_t place = 0; place < bodies.size(); ++place) {
      std::ranges::move(bodies[place], std::back_inserter(statements));
      Node& statement = module.children[place];
      if (statement.is(Kind::block)) {
        std::ranges::move(statement.children, std::back_inserter(statements));
      } else {
        statements.push_back(std::move(statement));
      }
    }
    module.children = std::move(statements);
    return whole;
  }

 private:
  void replace_import(Node& import, const Node& module, bool always_runs, std::vector<Node>& before,
                      std::map<std::string, std::string>& whole) {
    if (import.is(Kind::import_from)) {
      if (load(import.text, import.span, module, always_runs, before)) import = bindings_of(import, whole);
      return;
    }
    std::erase_if(import.children, [&](const Node& alias) {
      if (!load(alias.text, import.span, module, always_runs, before)) return false;
      whole[alias[0].is(Kind::absent) ? alias.text : alias[0].text] = alias.text;
      return true;
    });
    if (import.children.empty()) import = {Kind::pass, import.span};
  }

  // A file that has the name of a library, and lacks what is taken from that, is there by accident.
  bool load(const std::string& name, Span span, const Node& importer, bool always_runs,
            std::vector<Node>& before) {
    if (siblings_.contains(name)) return true;
    const SourceFile* file = name.find('.') == std::string::npos ? read_(name) : nullptr;
    if (file == nullptr) return false;

    Node module = syntax::parse_module(*file);
    const Names taken = names_taken(importer, name);
    if (!may_export_anything(name) && (taken.empty() || !std::ranges::includes(variables_of(module), taken)))
      return false;
    if (!loading_.insert(name).second) throw unsupported("files that import each other", span);

    resolve_main_guards(module, false);
    module.children[0].children[1].text = name;
    resolve_guarded_imports(module);
    expect_no_replaced_names(module, module);
    if (!always_runs) expect_only_definitions(module, span);

    const Names used = free_names(module);
    for_each_import(module, false, [&](Node& import) {
      if (!is_sibling(import.text)) spell_out_stars(import, used);
    });
    std::map<std::string, std::string> whole = include_in(module, name + ".");
    siblings_[name].siblings = std::move(whole);
    std::ranges::move(module.children, std::back_inserter(before));
    return true;
  }

  bool is_sibling(const std::string& name) const {
    return !name.empty() && may_export_anything(name) && name.find('.') == std::string::npos &&
           read_(name) != nullptr;
  }

  // It is run before the statement that imports it, so it must not matter when, or whether.
  static void expect_only_definitions(const Node& module, Span import) {
    for (const Node& statement : module.children) {
      const bool is_never_run = statement.is(Kind::if_statement) && statement[0].is(Kind::constant, "False");
      const bool is_plain = opens_scope(statement) || is_import(statement) || statement.is(Kind::pass) ||
                            is_never_run ||
                            (statement.is(Kind::expression) && statement[0].is(Kind::string)) ||
                            (statement.is(Kind::assign) && statement[0].is(Kind::name));
      if (!is_plain)
        throw unsupported("this import of a file that does more than define things", import)
            .help("move the import to the top of the file");
    }
  }

  Node bindings_of(const Node& import, std::map<std::string, std::string>& whole) const {
    const Sibling& sibling = siblings_.at(import.text);
    Node block = {Kind::block, import.span};
    const auto bind = [&](const std::string& member, const std::string& name, Span span) {
      if (const auto other = sibling.siblings.find(member); other != sibling.siblings.end()) {
        whole[name] = other->second;
      } else if (sibling.variables.contains(member)) {
        block.children.push_back(
            {Kind::assign, span, "", {name_node(name, span), name_node(import.text + "." + member, span)}});
      } else if (const auto source = sibling.imports.find(member); source != sibling.imports.end()) {
        block.children.push_back(import_as(source->second, name, span));
      } else {
        throw fault(fmt::format("{}.py has no `{}`", import.text, member), span);
      }
    };

    for (const Node& alias : import.children) {
      if (alias.text != "*")
        bind(alias.text, alias[0].is(Kind::absent) ? alias.text : alias[0].text, alias.span);
    }
    if (import[0].text != "*") return block;
    if (sibling.variables.contains("__all__"))
      throw unsupported("`import *` from a file with `__all__`", import.span).help("list the names");
    for (const std::string& name : names_of(sibling)) {
      if (!name.starts_with('_') && !name.starts_with('<')) bind(name, name, import.span);
    }
    return block;
  }

  static Names names_of(const Sibling& sibling) {
    Names names = sibling.variables;
    for (const auto& [name, source] : sibling.imports) names.insert(name);
    for (const auto& [name, source] : sibling.siblings) names.insert(name);
    return names;
  }

  void resolve_attributes(Node& module, const std::map<std::string, std::string>& whole) const {
    const Names variables = variables_of(module);
    std::map<Node*, Names> shared;
    for_each_global(module, [&](Node& node, Node* function) {
      const auto entry = whole.find(node.is(Kind::attribute) ? node[0].text : node.text);
      if (entry == whole.end()) return false;
      if (variables.contains(entry->first))
        throw unsupported(fmt::format("a variable with the name of the imported file `{}`", entry->first),
                          node.span)
            .help("give it another name");

      const Sibling& sibling = siblings_.at(entry->second);
      const bool is_member = node.is(Kind::attribute) &&
                             (sibling.variables.contains(node.text) || sibling.imports.contains(node.text));
      if (is_member && function != nullptr && sibling.variables.contains(node.text))
        shared[function].insert(entry->second + "." + node.text);
      node = is_member ? name_node(entry->second + "." + node.text, node.span)
                       : Node{Kind::unsupported, node.span,
                              fmt::format("this use of the imported file `{}`", entry->first)};
      return true;
    });

    // A function that assigns to a sibling's variable has no local of that name. The inner ones come first,
    // since a new statement moves them.
    for (const auto& [function, names] : innermost_first(shared)) {
      Node globals = {Kind::global, function->span};
      for (const std::string& name : ScopeNames((*function)[1]).assigned) {
        if (names.contains(name)) globals.children.push_back(name_node(name, function->span));
      }
      std::vector<Node>& body = function->children[1].children;
      if (!globals.children.empty()) body.insert(body.begin(), std::move(globals));
    }
  }

  static std::vector<std::pair<Node*, Names>> innermost_first(const std::map<Node*, Names>& functions) {
    std::vector<std::pair<Node*, Names>> ordered(functions.begin(), functions.end());
    std::ranges::sort(ordered, std::greater(), [](const auto& entry) { return entry.first->span.begin; });
    return ordered;
  }

  void rename(Node& module, const std::string& prefix) {
    Sibling& sibling = siblings_[prefix.substr(0, prefix.size() - 1)];
    sibling.variables = variables_of(module);
    std::erase_if(sibling.variables,
                  [](const std::string& name) { return name.find('.') != std::string::npos; });
    sibling.imports = ScopeNames(module).imports.names;

    for_each_global(module, [&](Node& node, Node* /*function*/) {
      if (node.is(Kind::attribute)) return false;
      if (sibling.variables.contains(node.text) || sibling.imports.contains(node.text)) {
        node.text = prefix + node.text;
      } else if (is_bound_by_main(node.text)) {
        node = is_builtin_name(node.text) ? library_node("builtins." + node.text, node.span)
                                          : name_node(prefix + node.text, node.span);
      }
      return true;
    });
    for_each_import(module, false, [&](Node& import) {
      for (Node& alias : import.children) {
        if (import.is(Kind::import) && alias[0].is(Kind::absent))
          alias.text.resize(std::min(alias.text.find('.'), alias.text.size()));
        alias.children[0] =
            name_node(prefix + (alias[0].is(Kind::absent) ? alias.text : alias[0].text), alias.span);
      }
    });
  }

  // The main file may also take any sibling's names by a star.
  bool is_bound_by_main(const std::string& name) const {
    const auto offers = [&](const std::string& module) {
      return is_offered_by(module, name) || (is_sibling(module) && is_builtin_name(name));
    };
    return name.find('.') == std::string::npos && name != "__class__" &&
           (main_variables_.contains(name) || main_.imports.names.contains(name) ||
            ((is_builtin_name(name) || std::islower(static_cast<unsigned char>(name[0])) != 0) &&
             std::ranges::any_of(main_.imports.starred_modules, offers)));
  }

  ScopeNames main_;
  Names main_variables_;
  const SiblingReader& read_;
  std::map<std::string, Sibling> siblings_;
  Names loading_;
};

}  // namespace

void include_siblings(Node& module, const SiblingReader& read) {
  const auto names_sibling = [&](const Node& node) {
    const bool names_module = node.is(Kind::import_from) || node.is(Kind::alias);
    return names_module && node.text.find_first_of(".*") == std::string::npos && read(node.text) != nullptr;
  };
  if (has_node(module, names_sibling)) Includer(module, read).include_in(module, "");
}

}  // namespace statesum
