#include "program/model/global_names.h"

#include <fmt/format.h>
#include <span>
#include "program/analysis/names.h"
#include "program/values/errors.h"

namespace statesum {
namespace {

struct Surroundings {
  Names hidden;
  Names of_class;  // which its functions do not see
  Node* function = nullptr;

  bool is_global(const std::string& name) const { return !hidden.contains(name) && !of_class.contains(name); }
};

class GlobalFinder {
 public:
  GlobalFinder(const Node& module, const GlobalVisitor& visit)
      : globals_(ScopeNames(module).assigned), visit_(visit) {}

  void find(Node& node, const Surroundings& scope) {
    if (is_import(node)) return;
    if (is_function(node)) return find_in_function(node, scope);
    if (node.is(Kind::class_definition)) return find_in_class(node, scope);
    if (node.is(Kind::comprehension)) return find_in_comprehension(node, scope);

    const Node& name = node.is(Kind::attribute) ? node[0] : node;
    if (name.is(Kind::name) && scope.is_global(name.text) && visit_(node, scope.function)) return;
    for (Node& part : node.children) find(part, scope);
  }

 private:
  void find_in_function(Node& function, const Surroundings& scope) {
    for (Node& parameter : function.children[0].children) find(parameter.children[1], scope);
    for (Node& decorator : std::span(function.children).subspan(2)) find(decorator, scope);

    ScopeNames own = ScopeNames::of_function(function);
    Surroundings inner = {scope.hidden, {}, &function};
    inner.hidden.merge(own.assigned);
    for (const auto& [name, source] : own.imports.names) inner.hidden.insert(name);
    for (const std::string& name : own.globals) inner.hidden.erase(name);
    find(function.children[1], inner);
    if (function.is(Kind::function) && scope.is_global(function.text)) visit_(function, scope.function);
  }

  void find_in_class(Node& definition, const Surroundings& scope) {
    const Surroundings inner = {scope.hidden, ScopeNames(definition[1]).assigned, scope.function};
    for (const Node& member : definition[1].children) {
      for (const std::string& name : member.is(Kind::assign) ? free_names(member.children.back()) : Names()) {
        if (inner.of_class.contains(name) && globals_.contains(name))
          throw unsupported(
              fmt::format("a class of an imported file with a member named as the global `{}`", name),
              member.span);
      }
    }

    for (Node& part : definition.children) find(part, &part == &definition[1] ? inner : scope);
    if (scope.is_global(definition.text)) visit_(definition, scope.function);
  }

  void find_in_comprehension(Node& comprehension, const Surroundings& scope) {
    Surroundings inner = {scope.hidden, {}, scope.function};
    inner.hidden.merge(loop_targets(comprehension));
    find(comprehension.children[1].children[1], scope);
    for (Node& part : comprehension.children)
      find(&part == &comprehension[1] ? part.children[0] : part, inner);
  }

  Names globals_;
  const GlobalVisitor& visit_;
};

}  // namespace

void for_each_global(Node& module, const GlobalVisitor& visit) {
  GlobalFinder(module, visit).find(module, {});
}

}  // namespace statesum
