#include "syntax/class_scopes.h"

#include <string>

namespace statesum::syntax {
namespace {

struct Enclosure {
  std::string prefix;  // of qualified names
  bool is_in_class = false;
  std::string receiver;  // the first parameter of the innermost function
};

Enclosure enclosure_within(const Node& definition, const Enclosure& outer) {
  if (definition.is(Kind::class_definition)) return {outer.prefix + definition.text + ".", true};
  const std::vector<Node>& parameters = definition[0].children;
  const bool has_receiver = !parameters.empty() && (parameters[0].text.empty() || parameters[0].text == "/");
  return {outer.prefix + definition.text + ".<locals>.", outer.is_in_class,
          has_receiver ? parameters[0][0].text : ""};
}

void resolve_within(Node& node, const Enclosure& around) {
  if (node.is(Kind::class_definition)) node.children[0].text = around.prefix;
  if (node.is(Kind::call) && node.children.size() == 1 && node[0].is(Kind::name, "super") &&
      around.is_in_class && !around.receiver.empty()) {
    node.children.push_back({Kind::name, node.span, "__class__"});
    node.children.push_back({Kind::name, node.span, around.receiver});
  }

  const bool has_scope = node.is(Kind::class_definition) || node.is(Kind::function) || node.is(Kind::lambda);
  for (Node& part : node.children) {
    if (has_scope && &part == &node[1]) {
      resolve_within(part, enclosure_within(node, around));
    } else {
      resolve_within(part, around);
    }
  }
}

}  // namespace

void resolve_class_scopes(Node& tree) {
  resolve_within(tree, {});
}

}  // namespace statesum::syntax
