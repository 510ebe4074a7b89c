#include "program/keyed_tallies.h"

namespace statesum {
namespace {

bool is_literal(const Node& node) {
  if (node.is(Kind::unary, "-") || node.is(Kind::tuple))
    return std::ranges::all_of(node.children, is_literal);
  return node.is(Kind::number) || node.is(Kind::string) || node.is(Kind::constant);
}

bool makes_dict(const Node& value) {
  return value.is(Kind::dict) || value.is(Kind::comprehension, "dict") ||
         (value.is(Kind::call) && is_one_of(value[0].text, {"dict", "Counter", "defaultdict", "fromkeys"}));
}

class Tally {
 public:
  Tally(std::string name, const Effects& effects, const Names& hidden)
      : name_(std::move(name)), effects_(effects), hidden_(hidden) {}

  // False if the dict is used in any other way.
  bool survey(Node& node) {
    if (node.is(Kind::assign) && node.children.size() == 2 && node[0].is(Kind::name, name_)) {
      return makes_dict(node[1]) && !mentions(node[1], name_);
    }
    if (const Node* key = key_changed(node); key != nullptr && !is_literal(*key)) {
      changes_.emplace_back(&node, *key);
      return true;
    }
    if (const Node* key = key_used(node); key != nullptr && is_literal(*key)) {
      keys_.push_back(*key);
      return !node.is(Kind::call) || node.children.size() == 2 || survey(node.children.back());
    }
    if (opens_scope(node)) return !mentions(node, name_);
    return !node.is(Kind::name, name_) &&
           std::ranges::all_of(node.children, [&](Node& part) { return survey(part); });
  }

  bool is_read() const { return !keys_.empty(); }

  void guard_changes() {
    for (auto& [statement, key] : changes_) {
      const Span span = statement->span;
      const Node test = {Kind::comparison,
                         span,
                         "",
                         {key, {Kind::comparator, span, "in", {{Kind::tuple, span, "", keys_}}}}};
      *statement = {Kind::block,
                    span,
                    "",
                    {{Kind::assign, span, "", {key_variable(span), key}},
                     {Kind::if_statement,
                      span,
                      "",
                      {with_variable(test, key),
                       {Kind::block, span, "", {with_variable(*statement, key)}},
                       {Kind::block, span}}}}};
    }
  }

 private:
  static Node key_variable(Span span) { return {Kind::name, span, "<key>"}; }

  static Node with_variable(Node node, const Node& key) {
    if (node.kind == key.kind && node.span.text() == key.span.text()) return key_variable(node.span);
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

  // Whether all that the node does with the dict is under that key, and all else in it is pure.
  bool stays_under(const Node& node, const Node& key) const {
    if (const Node* used = key_used(node)) {
      return used->span.text() == key.span.text() &&
             (node.children.size() == 2 || stays_under(node.children.back(), key));
    }
    if (!mentions(node, name_))
      return node.is(Kind::block) ? node.children.empty()
                                  : is_expression(node) && effects_.is_pure(node, hidden_);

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
    if (key == nullptr || mentions(*key, name_) || !stays_under(statement, *key)) return nullptr;
    const bool stands_once = statement.is(Kind::augmented) && !mentions(statement[1], name_);
    return stands_once || effects_.is_pure(*key, hidden_) ? key : nullptr;
  }

  std::string name_;
  const Effects& effects_;
  const Names& hidden_;

  std::vector<Node> keys_;
  std::vector<std::pair<Node*, Node>> changes_;
};

}  // namespace

Names keep_only_entries_read(Node& body, const Names& candidates, const Effects& effects,
                             const Names& hidden) {
  Names found;
  for (const std::string& name : candidates) {
    Tally tally(name, effects, hidden);
    if (!tally.survey(body) || !tally.is_read()) continue;
    tally.guard_changes();
    found.insert(name);
  }
  return found;
}

}  // namespace statesum
