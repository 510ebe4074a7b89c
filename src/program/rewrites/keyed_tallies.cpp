#include "program/rewrites/keyed_tallies.h"

namespace statesum {
namespace {

using analysis::Effect;
using analysis::Effects;

bool is_literal(const Node& node) {
  if (node.is(Kind::unary, "-") || node.is(Kind::tuple))
    return std::ranges::all_of(node.children, is_literal);
  return node.is(Kind::number) || node.is(Kind::string) || node.is(Kind::constant);
}

class Tally {
 public:
  Tally(std::string name, const Effects& effects) : name_(std::move(name)), effects_(effects) {}

  // False if the dict is used in any other way.
  bool survey(Node& node) {
    if (node.is(Kind::assign) && node.children.size() == 2 && node[0].is(Kind::name, name_)) {
      return note_making(node[1]) && !mentions(node[1], name_);
    }
    if (opens_scope(node) || node.is(Kind::try_statement) || node.is(Kind::comprehension, "generator"))
      return !mentions(node, name_);
    if (const Node* key = key_changed(node); key != nullptr && !is_literal(*key)) {
      changes_.emplace_back(&node, *key);
      return true;
    }
    if (const Node* key = key_used(node); key != nullptr && is_literal(*key)) {
      keys_.push_back(*key);
      return !node.is(Kind::call) || node.children.size() == 2 || survey(node.children.back());
    }
    return !node.is(Kind::name, name_) &&
           std::ranges::all_of(node.children, [&](Node& part) { return survey(part); });
  }

  bool is_read() const { return !keys_.empty(); }

  bool guard_changes() {
    // Where no entry is ever added, a key that is missing is still an error.
    const bool keeps_its_keys = !has_defaults_ && std::ranges::all_of(changes_, [](const auto& change) {
      return change.first->is(Kind::augmented);
    });

    for (auto& [statement, key] : changes_) {
      const Span span = statement->span;
      const Node change = with_variable(*statement, key);
      const Node among = {Kind::comparator, span, "in", {{Kind::tuple, span, "", keys_}}};
      Node otherwise = {Kind::block, span};
      if (keeps_its_keys) otherwise.children.push_back({Kind::expression, span, "", {change[0]}});

      const Node test = {Kind::comparison, span, "", {key_variable(span), among}};
      const Node branch = {
          Kind::if_statement, span, "", {test, {Kind::block, span, "", {change}}, otherwise}};
      *statement = {Kind::block, span, "", {{Kind::assign, span, "", {key_variable(span), key}}, branch}};
    }
    return !changes_.empty();
  }

 private:
  // False unless the value is a new dict, which nothing else can hold.
  bool note_making(const Node& value) {
    const Traits* traits = value.is(Kind::call) ? traits_of(effects_.library_name(value[0])) : nullptr;
    has_defaults_ |= traits != nullptr && !effects_.library_name(value[0]).starts_with("builtins.");
    dicts_.add(effects_.values_of(value));
    return value.is(Kind::dict) || value.is(Kind::comprehension, "dict") ||
           (traits != nullptr && traits->result == Traits::Result::mapping);
  }

  // Whether the statement changes nothing but the dict, apart from what its key does.
  bool changes_only_dict(const Node& statement, const Node& key) const {
    Effect effect = effects_.apart_from(statement, std::array{&key});
    for (const analysis::PlaceId dict : dicts_)
      effect.writes.remove(analysis::PlaceSet{dict} | effects_.places()[dict].uses);
    return analysis::is_harmless(effect) && !effect.has(Effect::runs_methods);
  }

  static Node key_variable(Span span) { return {Kind::name, span, "<key>"}; }

  static Node with_variable(Node node, const Node& key) {
    if (node.kind == key.kind && node.span.text() == key.span.text()) return key_variable(node.span);
    if (node.is(Kind::comprehension) || is_function(node)) return node;
    for (Node& part : node.children) part = with_variable(std::move(part), key);
    return node;
  }

  // The key of `d[key]`, `d.get(key, ...)` or `key in d`.
  const Node* key_used(const Node& node) const {
    if (node.is(Kind::subscript) && node[0].is(Kind::name, name_)) return &node[1];
    const bool gets =
        node.is(Kind::call) && node[0].is(Kind::attribute, "get") && node[0][0].is(Kind::name, name_);
    if (gets && (node.children.size() == 2 || node.children.size() == 3)) return &node[1];
    const bool looks = node.is(Kind::comparison) && node.children.size() == 2 &&
                       node[1].text.ends_with("in") && node[1][0].is(Kind::name, name_);
    return looks ? &node[0] : nullptr;
  }

  // Whether all that the node does with the dict is under that key.
  bool stays_under(const Node& node, const Node& key) const {
    if (const Node* used = key_used(node)) {
      return used->span.text() == key.span.text() &&
             (node.children.size() == 2 || stays_under(node.children.back(), key));
    }
    if (!mentions(node, name_)) return node.is(Kind::block) ? node.children.empty() : is_expression(node);

    const bool is_change = (node.is(Kind::assign) || node.is(Kind::augmented)) && node.children.size() == 2 &&
                           node[0].is(Kind::subscript) && key_used(node[0]) != nullptr;
    const bool is_frame =
        node.is(Kind::block) || node.is(Kind::if_statement) || node.is(Kind::binary) || node.is(Kind::unary);
    return (is_change || is_frame) &&
           std::ranges::all_of(node.children, [&](const Node& part) { return stays_under(part, key); });
  }

  static bool is_expression(const Node& node) { return node.kind < Kind::block; }

  // The key of a statement that changes one entry and nothing else. One that draws may stand there only once.
  const Node* key_changed(const Node& statement) const {
    const bool is_branch = statement.is(Kind::if_statement);
    if (!is_branch && !statement.is(Kind::assign) && !statement.is(Kind::augmented)) return nullptr;

    const Node* key = key_used(statement[0]);
    if (key == nullptr || mentions(*key, name_) || !stays_under(statement, *key) ||
        !changes_only_dict(statement, *key))
      return nullptr;
    const auto is_like_key = [&](const Node& part) { return part.span.text() == key->span.text(); };
    const bool stands_once = statement.is(Kind::augmented) && find_node(statement[1], is_like_key) == nullptr;
    return stands_once || analysis::is_harmless(effects_.of(*key)) ? key : nullptr;
  }

  std::string name_;
  const Effects& effects_;

  analysis::PlaceSet dicts_;
  bool has_defaults_ = false;
  std::vector<Node> keys_;
  std::vector<std::pair<Node*, Node>> changes_;
};

}  // namespace

// All are surveyed before any is changed, since the effects describe the statements as they were.
bool keep_only_entries_read(Node& body, const Names& variables, const Effects& effects) {
  std::vector<Tally> tallies;
  for (const std::string& name : variables) {
    Tally tally(name, effects);
    if (tally.survey(body) && tally.is_read()) tallies.push_back(std::move(tally));
  }

  bool has_changed = false;
  for (Tally& tally : tallies) has_changed |= tally.guard_changes();
  return has_changed;
}

}  // namespace statesum
