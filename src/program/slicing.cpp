#include "program/slicing.h"

#include <span>

#include "program/compiler/effects.h"
#include "program/keyed_tallies.h"

namespace statesum {
namespace {

using Parts = std::vector<const Node*>;

// A value that nothing else refers to, or that cannot be changed.
bool is_new_value(const Node& value) {
  if (value.is(Kind::call)) {
    return is_one_of(value[0].text, {"list", "set", "dict", "Counter", "defaultdict", "deque", "int", "float",
                                     "len", "sum", "zeros", "ones", "fromkeys"});
  }
  return !value.is(Kind::name) && !value.is(Kind::attribute) && !value.is(Kind::subscript) &&
         !value.is(Kind::logical) && !value.is(Kind::conditional) && !value.is(Kind::walrus) &&
         !value.is(Kind::starred);
}

bool gives_new_values(const Node& statement) {
  if (statement.is(Kind::augmented)) return true;
  if (!statement.is(Kind::assign)) return false;

  const Node& value = statement.children.back();
  if (statement.children.size() > 2) return value.children.empty() && is_new_value(value);
  if (statement[0].is(Kind::name)) return is_new_value(value);
  return value.is(Kind::tuple) && std::ranges::all_of(value.children, is_new_value);
}

// `a, b = [], {}` is two statements, of which one may be needless.
void split_assignments(Node& node) {
  if (opens_scope(node) || node.is(Kind::try_statement)) return;
  for (Node& part : node.children) split_assignments(part);
  if (!node.is(Kind::assign) || node.children.size() != 2 || !node[0].is(Kind::tuple) ||
      !node[1].is(Kind::tuple))
    return;

  const auto is_separate = [&](const Node& target) {
    return target.is(Kind::name) && !mentions(node[1], target.text);
  };
  const auto has_no_call = [](const Node& value) {
    return !value.is(Kind::starred) && find_node(value, [](const Node& part) {
                                         return part.is(Kind::call) && !is_new_value(part);
                                       }) == nullptr;
  };
  if (node[0].children.size() != node[1].children.size() ||
      !std::ranges::all_of(node[0].children, is_separate) ||
      !std::ranges::all_of(node[1].children, has_no_call))
    return;

  Node block = {Kind::block, node.span};
  for (size_t index = 0; index < node[0].children.size(); ++index)
    block.children.push_back({Kind::assign, node.span, "", {node[0][index], node[1][index]}});
  node = std::move(block);
}

class Slicer {
 public:
  // `variables` may be dropped. `hidden` are those of them that hide names of the top level.
  Slicer(const Node& module, const Node& body, Names variables, Names hidden)
      : effects_(module), variables_(std::move(variables)), hidden_(std::move(hidden)), own_(variables_) {
    walk_scope(body, [&](const Node& node) {
      Names assigned;
      for (const Node* target : targets_of(node)) add_target_names(*target, assigned);
      for (const std::string& name : gives_new_values(node) ? Names() : assigned) own_.erase(name);

      const bool makes_defaults = node.is(Kind::assign) && find_node(node, [](const Node& part) {
                                                             return part.text == "defaultdict";
                                                           }) != nullptr;
      if (makes_defaults) with_defaults_.merge(assigned);
    });
  }

  void disown(const std::string& name) { own_.erase(name); }
  const Names& own() const { return own_; }

  // It gives a sliced copy, since `effects_` points into the module.
  Node slice(const Node& body) {
    for (has_news_ = true; std::exchange(has_news_, false);) {
      harmless_ = own_;
      std::erase_if(harmless_, [&](const std::string& name) {
        return with_defaults_.contains(name) && needed_.contains(name) && !read_by_key.contains(name);
      });
      for (position_ = body.children.size(); position_-- > 0;) gather_needs(body[position_]);
    }

    Node result = {Kind::block, body.span};
    for (position_ = 0; position_ < body.children.size(); ++position_)
      result.children.push_back(sliced(body[position_]));
    return result;
  }

  // The dicts of which the outcome reads only some entries, whether or not there are others.
  Names read_by_key;

 private:
  bool is_idle(const Node& name, const Names& among) const {
    return name.is(Kind::name) && among.contains(name.text) && !needed_.contains(name.text);
  }

  bool is_idle_target(const Node& target) const {
    if (target.is(Kind::tuple) || target.is(Kind::list) || target.is(Kind::starred)) {
      return std::ranges::all_of(target.children, [&](const Node& part) { return is_idle_target(part); });
    }
    if (!target.is(Kind::name) || !variables_.contains(target.text)) return target.is(Kind::absent);
    const auto last = needed_.find(target.text);
    return last == needed_.end() || last->second < position_;
  }

  bool is_pure(const Node& expression) const { return effects_.is_pure(expression, hidden_, harmless_); }

  // A call that only shows something, on the screen or in a plot.
  bool is_display(const Node& call) const {
    const std::string name = call.is(Kind::call) ? effects_.library_name(call[0], hidden_).value_or("") : "";
    return name == "builtins.print" || name.starts_with("matplotlib.") || name.starts_with("seaborn.") ||
           name.starts_with("sys.std");
  }

  // The parts of the expression that must still be run, if its value is not wanted.
  void add_effects(const Node& expression, Parts& parts) const {
    if (is_pure(expression)) return;
    if (!is_display(expression) || expression[0].is(Kind::name, "print")) return parts.push_back(&expression);
    for (const Node& argument : std::span(expression.children).subspan(1))
      add_effects(argument.is(Kind::keyword) ? argument[0] : argument, parts);
  }

  // What is left of a simple statement that is needless apart from its effects, or nothing if it is needed.
  std::optional<Parts> remains_of(const Node& statement) const {
    Parts parts;
    if (statement.is(Kind::assign) || statement.is(Kind::augmented) || statement.is(Kind::del)) {
      if (!statement.is(Kind::del)) add_effects(statement.children.back(), parts);
      for (const Node* target : targets_of(statement)) {
        if (target->is(Kind::subscript) && is_idle((*target)[0], own_)) {
          add_effects((*target)[1], parts);
        } else if (!(statement.is(Kind::augmented) ? is_idle(*target, own_) : is_idle_target(*target))) {
          return std::nullopt;
        }
      }
      return parts;
    }
    if (!statement.is(Kind::expression)) return std::nullopt;

    const Node& value = statement[0];
    const bool adds = value.is(Kind::call) && value.children.size() == 2 && value[0].is(Kind::attribute) &&
                      is_one_of(value[0].text, {"append", "add", "extend", "update"}) &&
                      is_idle(value[0][0], own_);
    const bool may_run_generator = adds && !is_one_of(value[0].text, {"append", "add"}) && !is_pure(value[1]);
    add_effects(adds && !may_run_generator ? value[1] : value, parts);
    return parts;
  }

  // A `while` loop is never needless, since it may not end.
  bool is_needless(const Node& statement) const {
    const auto all_needless = [&](size_t first) {
      return std::ranges::all_of(std::span(statement.children).subspan(first),
                                 [&](const Node& part) { return is_needless(part); });
    };

    switch (statement.kind) {
      case Kind::pass:
        return true;
      case Kind::block:
      case Kind::try_statement:
        return all_needless(0);
      case Kind::handler:
        return is_idle_target(statement[1]) && is_needless(statement[2]);
      case Kind::if_statement:
        return is_usage_check(statement) || (is_pure(statement[0]) && all_needless(1));
      case Kind::for_loop:
        return is_idle_target(statement[0]) &&
               is_pure({Kind::for_clause, statement.span, "", {statement[1]}}) && all_needless(2);
      case Kind::with_statement:
        return is_needless(statement[0]) &&
               std::ranges::all_of(std::span(statement.children).subspan(1), [&](const Node& item) {
                 return is_pure(item[0]) && is_idle_target(item[1]);
               });
      case Kind::function:
      case Kind::class_definition:
        return variables_.contains(statement.text) && !needed_.contains(statement.text);
      case Kind::broken:
        return is_idle_target(statement[1]) && is_pure(statement[2]);
      default: {
        const std::optional<Parts> remains = remains_of(statement);
        return remains && remains->empty();
      }
    }
  }

  // `if len(sys.argv) != 3: sys.exit(...)` is about a command line that the parameters stand in for.
  bool is_usage_check(const Node& statement) const {
    const auto is_named = [](std::string_view name) {
      return [name](const Node& node) { return node.text == name; };
    };
    return find_node(statement[0], is_named("argv")) != nullptr &&
           find_node(statement[1], is_named("exit")) != nullptr && statement[2].children.empty();
  }

  // Within a `try`, whether a statement fails is one of its effects, so there all are kept.
  static bool is_open(const Node& node) {
    return node.is(Kind::block) || node.is(Kind::if_statement) || node.is(Kind::while_loop) ||
           node.is(Kind::for_loop);
  }

  static bool is_block_of(const Node& node, const Node& part) {
    return node.is(Kind::block) || part.is(Kind::block);
  }

  // A function may read its names at any later time.
  void need(const Node& node) {
    Names captured;
    walk(node, [&](const Node& part) {
      if (is_function(part) || part.is(Kind::comprehension, "generator")) captured.merge(free_names(part));
      return !is_function(part);
    });

    for (const std::string& name : free_names(node)) {
      const size_t until = captured.contains(name) ? SIZE_MAX : position_;
      const auto [entry, is_new] = needed_.try_emplace(name, until);
      has_news_ |= is_new || entry->second < until;
      entry->second = std::max(entry->second, until);
    }
  }

  void need_values_in(const Node& node, bool is_target) {
    if (is_target && node.is(Kind::tuple)) {
      for (const Node& part : node.children) need_values_in(part, true);
    } else if (!is_target || !node.is(Kind::name)) {
      need(node);
    }
  }

  void gather_needs(const Node& node) {
    if (is_needless(node)) return;

    if (const std::optional<Parts> remains = remains_of(node)) {
      for (const Node* part : *remains) need(*part);
    } else if (node.is(Kind::assign)) {
      for (const Node& part : node.children) need_values_in(part, &part != &node.children.back());
    } else if (!is_open(node)) {
      need(node);
    } else {
      for (const Node& part : node.children) {
        if (is_block_of(node, part)) {
          gather_needs(part);
        } else if (!(node.is(Kind::for_loop) && &part == &node[0] && is_idle_target(part))) {
          need(part);
        }
      }
    }
  }

  Node sliced(const Node& node) const {
    if (is_needless(node)) return {node.is(Kind::block) ? Kind::block : Kind::pass, node.span};

    if (const std::optional<Parts> remains = remains_of(node)) {
      Node block = {Kind::block, node.span};
      for (const Node* part : *remains) block.children.push_back({Kind::expression, part->span, "", {*part}});
      return block;
    }
    if (!is_open(node)) return node;

    Node copy = {node.kind, node.span, node.text};
    for (const Node& part : node.children)
      copy.children.push_back(is_block_of(node, part) ? sliced(part) : part);
    return copy;
  }

  Effects effects_;
  Names variables_;
  Names hidden_;

  // The variables that are only ever given new values, so that changing one changes nothing else.
  Names own_;
  Names with_defaults_;
  Names harmless_;

  // By name: the last statement of the body that may read it.
  std::map<std::string, size_t, std::less<>> needed_;
  size_t position_ = 0;
  bool has_news_ = false;
};

// Printing a defaultdict's entries adds keys to it. That matters unless only some of its entries are needed,
// which a first, hopeful slice finds out.
Node slice_with_keys(Slicer first, Slicer hopeful, const Node& module, const Node& body,
                     const Names& hidden) {
  hopeful.read_by_key = hopeful.own();
  Node hoped = hopeful.slice(body);
  const Names keyed = keep_only_entries_read(hoped, hopeful.own(), Effects(module), hidden);

  first.read_by_key = keyed;
  Node result = first.slice(body);
  keep_only_entries_read(result, keyed, Effects(module), hidden);
  return result;
}

}  // namespace

void slice_function(const Node& module, Node& function) {
  split_assignments(function.children[1]);
  const Names locals = ScopeNames::of_function(function).assigned;
  Slicer slicer(module, function[1], locals, locals);
  for (const Node& parameter : function[0].children) slicer.disown(parameter[0].text);
  walk(function[1], [&](const Node& node) {
    for (const Node& name : node.is(Kind::nonlocal) ? node.children : std::vector<Node>())
      slicer.disown(name.text);
    return true;
  });
  function.children[1] = slice_with_keys(slicer, slicer, module, function[1], locals);
}

void slice_script(Node& module) {
  split_assignments(module);
  const Effects effects(module);
  Names variables = ScopeNames(module).assigned;
  Slicer slicer(module, module, variables, {});
  for (const std::string& name : variables) {
    if (effects.is_reassigned(name)) slicer.disown(name);
  }
  module = slice_with_keys(slicer, slicer, module, module, {});
}

}  // namespace statesum
