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
    if (opens_scope(node) || node.is(Kind::try_statement) || node.is(Kind::with_statement) ||
        node.is(Kind::comprehension, "generator"))
      return !mentions(node, name_);
    if (const Node* key = key_changed(node); key != nullptr && !is_literal(*key)) {
      const bool is_there = key_known_ == key->span.text() && &node == statement_after_known_;
      may_miss_key_ |= may_miss_key(node, is_there);
      key_known_ = leaves_key(node) && analysis::is_harmless(effects_.of(*key)) ? key->span.text() : "";
      statement_after_known_ = &node + 1;
      may_be_unhashable_ |= !std::ranges::all_of(effects_.values_of(*key), analysis::is_atom);
      changes_.emplace_back(&node, *key);
      return stores_numbers(node);
    }
    if (const Node* key = key_used(node); key != nullptr && is_literal(*key)) {
      keys_.push_back(*key);
      return !node.is(Kind::call) || node.children.size() == 2 || survey(node.children.back());
    }
    return !node.is(Kind::name, name_) &&
           std::ranges::all_of(node.children, [&](Node& part) { return survey(part); });
  }

  // Without their values, the other entries must still meet the faults that they would.
  bool can_skip_changes() const {
    const auto can_skip = [&](const auto& change) {
      const auto tests_value = [&](const Node& part) {
        return part.is(Kind::if_statement) && !part[0].is(Kind::comparison);
      };
      if (keeps_keys()) return find_node(*change.first, tests_value) == nullptr;
      return !change.first->is(Kind::if_statement) ||
             std::ranges::none_of(inputs_of(*change.first), [&](const Node* input) {
               return input->span.text() != change.second.span.text() &&
                      effects_.of(*input).has(Effect::raises);
             });
    };
    // Two of numpy's booleans cannot be subtracted.
    return !keys_.empty() && !(may_hold_scalars_ && subtracts_) && std::ranges::all_of(changes_, can_skip);
  }

  bool guard_changes() {
    for (auto& [statement, key] : changes_) {
      const Span span = statement->span;
      const Node change = with_variable(*statement, key);
      const Node among = {Kind::comparator, span, "in", {{Kind::tuple, span, "", keys_}}};
      Node otherwise = {Kind::block, span, "", {without_value(change)}};
      // A key that cannot be hashed raises, whichever entry it is for.
      const Node hashing = {Kind::expression, span, "", {{Kind::set, span, "", {key_variable(span)}}}};
      if (may_be_unhashable_) otherwise.children.push_back(hashing);
      const Node test = {Kind::comparison, span, "", {key_variable(span), among}};
      const Node branch = {
          Kind::if_statement, span, "", {test, {Kind::block, span, "", {change}}, otherwise}};
      *statement = {Kind::block, span, "", {{Kind::assign, span, "", {key_variable(span), key}}, branch}};
    }
    return !changes_.empty();
  }

 private:
  bool is_number(const Node& value) {
    const analysis::PlaceSet values = effects_.values_of(value);
    may_hold_scalars_ |= values.contains(analysis::kScalar);
    return values.is_within({analysis::kBoolean, analysis::kInteger, analysis::kNumber, analysis::kScalar});
  }

  bool always_gives_number(const Node& factory) {
    if (!factory.is(Kind::lambda))
      return is_one_of(effects_.library_name(factory), {"builtins.int", "builtins.float"});
    return factory[0].children.empty() && factory[1].is(Kind::number);
  }

  // False unless the value is a new dict of numbers, which nothing else can hold.
  bool note_making(const Node& value) {
    dicts_.add(effects_.values_of(value));
    const std::string maker = value.is(Kind::call) ? effects_.library_name(value[0]) : "";
    has_defaults_ &= is_one_of(maker, {"collections.Counter", "collections.defaultdict"});

    const auto gives_number = [&](const Node& entry) { return entry.is(Kind::entry) && is_number(entry[1]); };
    if (value.is(Kind::dict)) return std::ranges::all_of(value.children, gives_number);
    if (value.is(Kind::comprehension, "dict")) return gives_number(value[0]);
    if (maker == "collections.defaultdict")
      return value.children.size() == 2 && always_gives_number(value[1]);
    if (maker == "builtins.dict.fromkeys")
      return value.children.size() == 3 && !value[1].is(Kind::starred) && is_number(value[2]);

    const Traits* traits = traits_of(maker);
    return traits != nullptr && traits->result == Traits::Result::mapping && value.children.size() == 1;
  }

  // Sums and products of numbers cannot raise, whatever the entries are. `part` lies within a change.
  bool stores_numbers(const Node& part) {
    if (part.is(Kind::if_statement)) return stores_numbers(part[1]) && stores_numbers(part[2]);
    if (!part.is(Kind::block) && !mentions(part, name_)) return is_number(part);
    if (key_used(part) != nullptr)
      return !part.is(Kind::call) || (part.children.size() == 3 && stores_numbers(part[2]));

    subtracts_ |= part.text == "-";
    return std::ranges::all_of(part.children, [&](const Node& child) { return stores_numbers(child); });
  }

  // Whether the statement changes nothing but the dict, apart from what its key does.
  bool changes_only_dict(const Node& statement, const Node& key) const {
    Effect effect = effects_.apart_from(statement, std::array{&key});
    for (const analysis::PlaceId dict : dicts_)
      effect.writes.remove(analysis::PlaceSet{dict} | effects_.places()[dict].uses);
    return analysis::is_harmless(effect) && !effect.has(Effect::runs_methods);
  }

  // Whether a missing key may raise, so that the dict must keep all its keys.
  bool keeps_keys() const { return may_miss_key_ && !has_defaults_; }

  // Whether the key is certainly in the dict on that side of the change's `if`: 1 or 2.
  static bool has_key_on(const Node& branch, size_t side) {
    return branch[0].is(Kind::comparison) && (branch[0][1].text == "in") == (side == 1);
  }

  bool may_miss_key(const Node& node, bool is_there) const {
    if (node.is(Kind::subscript) && node[0].is(Kind::name, name_)) return !is_there;
    for (size_t index = node.is(Kind::assign) ? 1 : 0; index < node.children.size(); ++index) {
      const bool is_tested = node.is(Kind::if_statement) && index > 0 && has_key_on(node, index);
      if (may_miss_key(node[index], is_there || is_tested)) return true;
    }
    return false;
  }

  static bool leaves_key(const Node& change) {
    if (change.is(Kind::block)) return std::ranges::any_of(change.children, leaves_key);
    const auto is_there = [&](size_t side) { return has_key_on(change, side) || leaves_key(change[side]); };
    return !change.is(Kind::if_statement) || (is_there(1) && is_there(2));
  }

  // The largest expressions in a change that have nothing to do with the dict.
  std::vector<const Node*> inputs_of(const Node& change) const {
    std::vector<const Node*> inputs;
    walk(change, [&](const Node& part) {
      const bool is_input = is_expression(part) && !mentions(part, name_);
      if (is_input) inputs.push_back(&part);
      return !is_input;
    });
    return inputs;
  }

  // What is left of a change to an entry that nobody reads.
  Node without_value(Node change) const {
    const Span span = change.span;
    Node remains = {Kind::block, span};
    if (change.is(Kind::if_statement) && !keeps_keys()) return remains;
    if (change.is(Kind::if_statement) || change.is(Kind::block)) {
      for (Node& part : change.children) part = is_expression(part) ? part : without_value(part);
      return change;
    }

    if (keeps_keys() && may_miss_key(change, false))
      remains.children.push_back({Kind::expression, span, "", {change[0]}});
    for (const Node* input : inputs_of(change[1]))
      remains.children.push_back({Kind::expression, span, "", {*input}});
    if (keeps_keys() && change.is(Kind::assign))
      remains.children.push_back({Kind::assign, span, "", {change[0], {Kind::number, span, "0"}}});
    return remains;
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

    // Other operators may raise for some entries.
    const bool is_safe = is_one_of(node.text, {"+", "-", "*"});
    const bool is_change = (node.is(Kind::assign) || (node.is(Kind::augmented) && is_safe)) &&
                           node.children.size() == 2 && node[0].is(Kind::subscript) &&
                           key_used(node[0]) != nullptr;
    const bool is_frame = node.is(Kind::block) || node.is(Kind::if_statement) ||
                          ((node.is(Kind::binary) || node.is(Kind::unary)) && is_safe);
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
  bool has_defaults_ = true;
  bool may_miss_key_ = false;
  bool may_hold_scalars_ = false;
  bool may_be_unhashable_ = false;
  bool subtracts_ = false;

  // The last change that was surveyed has left this key in the dict.
  std::string_view key_known_;
  const Node* statement_after_known_ = nullptr;

  std::vector<Node> keys_;
  std::vector<std::pair<Node*, Node>> changes_;
};

}  // namespace

// All are surveyed before any is changed, since the effects describe the statements as they were.
bool keep_only_entries_read(Node& body, const Names& variables, const Effects& effects) {
  std::vector<Tally> tallies;
  for (const std::string& name : variables) {
    Tally tally(name, effects);
    if (tally.survey(body) && tally.can_skip_changes()) tallies.push_back(std::move(tally));
  }

  bool has_changed = false;
  for (Tally& tally : tallies) has_changed |= tally.guard_changes();
  return has_changed;
}

}  // namespace statesum
