#include "program/rewrites/drawn_container.h"

#include "base/text.h"
#include "syntax/library_nodes.h"

namespace statesum {
namespace {

using analysis::Effects;
using analysis::PlaceSet;

bool binds_name(const Node& node) {
  return node.is(Kind::assign) && node[0].is(Kind::name);
}

// Lists, dicts and arrays, and for a new value tuples too.
PlaceSet containers_among(const PlaceSet& values, const Effects& effects) {
  return values.where([&](analysis::PlaceId id) { return effects.places()[id].is_data(); });
}

std::string container_of(const Node& statement, const Effects& effects) {
  const analysis::Effect effect = effects.of(statement);
  if (!effect.has(analysis::Effect::draws)) return "";
  if (binds_name(statement) &&
      !containers_among(effects.values_of(statement.children.back()), effects).empty())
    return statement[0].text;

  // A row that a loop makes is only a part of what the loop fills.
  const Names own = names_bound_anywhere(statement);
  const PlaceSet filled = containers_among(effect.writes, effects);
  const Node* name = find_node(statement, [&](const Node& node) {
    const PlaceSet values =
        node.is(Kind::name) ? containers_among(effects.values_of(node), effects) : PlaceSet();
    return !values.empty() && !own.contains(node.text) && effects.places().reach(values).meets(filled);
  });
  return name != nullptr ? name->text : "";
}

// Inner calls come first, so that each can be moved without moving one that is still to come.
void find_networks(Node& node, const Effects& effects, std::vector<Node*>& calls) {
  for (Node& child : node.children) find_networks(child, effects, calls);
  if (node.is(Kind::call) &&
      is_one_of(effects.library_name(node[0]), {"statesum.subgraph", "statesum.edges"}))
    calls.push_back(&node);
}

// networks.append(call) or networks[-1]
Node listed(Node call) {
  const Span span = call.span;
  const Node networks = syntax::name_node(kNetworksName, span);
  const Node last = {Kind::unary, span, "-", {{Kind::number, span, "1"}}};
  Node append = {Kind::call, span, "", {{Kind::attribute, span, "append", {networks}}, std::move(call)}};
  return {Kind::logical, span, "or", {std::move(append), {Kind::subscript, span, "", {networks, last}}}};
}

}  // namespace

bool list_networks(Node& module, const Effects& effects) {
  std::vector<Node*> calls;
  find_networks(module, effects, calls);
  if (calls.empty()) return false;

  const Span span = calls[0]->span;
  for (Node* call : calls) *call = listed(std::move(*call));
  const Node empty = {Kind::assign, span, "", {syntax::name_node(kNetworksName, span), {Kind::list, span}}};
  const Node& first = module[0];
  const bool has_docstring = first.is(Kind::expression) && first[0].is(Kind::string);
  module.children.insert(module.children.begin() + (has_docstring ? 1 : 0), empty);
  return true;
}

std::string drawn_container(const Node& body, const Effects& effects) {
  Names grids;
  walk_scope(body, [&](const Node& node) {
    if (binds_name(node) && node[1].is(Kind::call) && effects.library_name(node[1][0]) == "statesum.grid")
      grids.insert(node[0].text);
  });
  if (!grids.empty()) return grids.size() == 1 ? *grids.begin() : "";

  for (const Node& statement : body.children) {
    if (std::string name = container_of(statement, effects); !name.empty()) return name;
  }
  return "";
}

}  // namespace statesum
