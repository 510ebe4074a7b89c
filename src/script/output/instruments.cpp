#include "script/output/instruments.h"

#include "program/rewrites/slicing.h"

namespace statesum::script {
namespace {

using analysis::Effect;
using analysis::Effects;

void wrap(Node& node, std::string_view function) {
  const Span span = node.span;
  std::vector<Node> arguments;
  arguments.push_back(std::move(node));
  node = call_of(function, std::move(arguments), span);
}

// It decides on the tree that was analyzed, and builds a copy.
class Marker {
 public:
  explicit Marker(const Effects& effects) : effects_(effects) {}

  Node marked(const Node& node, bool is_guarded) const {
    const bool guards = !is_guarded && only_prints(node);
    Node copy = {node.kind, node.span, node.text};
    for (const Node& part : node.children)
      copy.children.push_back(marked(part, (is_guarded || guards) && !opens_scope(node)));

    if (node.is(Kind::formatted)) wrap(copy.children[0], "script._shown");
    if (node.is(Kind::f_string) || mark_percent(node, copy) || mark_call(node, copy))
      wrap(copy, "script._reported");
    if (!guards) return copy;
    return {Kind::if_statement,
            node.span,
            "",
            {call_of("samples._is_driving", {}, node.span),
             {Kind::block, node.span, "", {copy}},
             {Kind::block, node.span}}};
  }

 private:
  bool only_prints(const Node& node) const {
    if (node.kind <= Kind::block || node.is(Kind::handler) || node.is(Kind::parameters) ||
        node.is(Kind::parameter) || node.is(Kind::alias))
      return false;
    const Effect effect = effects_.of(node);
    const bool may_be_caught = effects_.points_to().has_handlers() && effect.has(Effect::raises);
    return effect.has(Effect::prints) && !effect.has(Effect::asks) && analysis::is_harmless(effect) &&
           !may_be_caught && !has_jump(node);
  }

  bool is_always(const Node& callee, const std::function<bool(const analysis::Place&)>& test) const {
    const analysis::PlaceSet values = effects_.values_of(callee);
    return !values.empty() &&
           std::ranges::all_of(values, [&](analysis::PlaceId id) { return test(effects_.places()[id]); });
  }

  static void mark_operand(Node& operand) {
    if (operand.is(Kind::starred)) return wrap(operand.children[0], "script._shown_items");
    if (operand.is(Kind::keyword) || operand.is(Kind::double_starred))
      return mark_operand(operand.children[0]);
    if (operand.is(Kind::tuple)) return void(std::ranges::for_each(operand.children, mark_operand));
    if (!operand.is(Kind::string) && !operand.is(Kind::constant)) wrap(operand, "script._shown");
  }

  bool mark_percent(const Node& node, Node& copy) const {
    if (!node.is(Kind::binary, "%") || effects_.values_of(node[0]) != analysis::PlaceSet{analysis::kText})
      return false;
    mark_operand(copy.children[1]);
    return true;
  }

  bool mark_call(const Node& node, Node& copy) const {
    if (!node.is(Kind::call) || node.children.size() < 2) return false;
    if (is_always(node[0], [](const analysis::Place& place) { return place.name == ".join"; })) {
      if (copy[1].is(Kind::comprehension, "generator")) copy.children[1].text = "list";
      if (copy[1].is(Kind::starred) || copy[1].is(Kind::keyword)) return false;
      wrap(copy.children[1], "script._shown_items");
      return true;
    }

    const auto has = [](Traits::Flag flag) {
      return
          [flag](const analysis::Place& place) { return place.traits != nullptr && place.traits->has(flag); };
    };
    if (!is_always(node[0], has(Traits::shows))) return false;

    const bool prints = is_always(node[0], has(Traits::prints));
    for (Node& argument : std::span(copy.children).subspan(1)) {
      if (!prints || !argument.is(Kind::keyword)) mark_operand(argument);
    }
    return !prints && !is_always(node[0], has(Traits::asks));
  }

  const Effects& effects_;
};

bool wrap_watched(Node& node, Span expression) {
  const bool stands_alone = node.kind < Kind::block && !node.is(Kind::formatted) && !node.is(Kind::keyword) &&
                            !node.is(Kind::starred);
  if (node.span != expression || !stands_alone) {
    // Slicing may have left it in several statements.
    return std::ranges::count_if(node.children, [&](Node& part) { return wrap_watched(part, expression); }) >
           0;
  }
  wrap(node, "script._watched");
  return true;
}

}  // namespace

bool mark_output(Node& script, const Effects& effects) {
  script = Marker(effects).marked(script, false);
  return true;
}

bool mark_watched(Node& script, const Effects& effects, Span expression) {
  slice(script, effects, {&script, true, nullptr, kOutputEffects});
  wrap_watched(script, expression);
  script.children.push_back(
      {Kind::return_statement, expression, "", {call_of("script._end_watch", {}, expression)}});
  return true;
}

bool display_cell_ends(Node& script, const Effects& effects, const SourceFile& file,
                       std::span<const uint32_t> cell_ends) {
  std::map<const uint32_t*, Node*> last_by_cell;
  for (Node& statement : script.children) {
    const auto end = std::ranges::upper_bound(cell_ends, statement.span.begin);
    if (statement.span.file == &file && end != cell_ends.end()) last_by_cell[&*end] = &statement;
  }

  const auto is_silent = [&](analysis::PlaceId id) {
    return id == analysis::kNone || effects.places()[id].kind == analysis::Place::Kind::inert;
  };
  std::erase_if(last_by_cell, [&](const auto& entry) {
    const Node& last = *entry.second;
    return !last.is(Kind::expression) || file.text().substr(last.span.end).starts_with(';') ||
           std::ranges::all_of(effects.values_of(last[0]), is_silent);
  });
  for (const auto& [cell, statement] : last_by_cell) {
    wrap(statement->children[0], "script._displayed");
    // With the expression's own span, its loops would be taken to print.
    statement->span.end = ++statement->children[0].span.end;
  }
  return !last_by_cell.empty();
}

bool has_plots(const Node& script, const Effects& effects) {
  return find_node(script, [&](const Node& node) {
           const Traits* traits = node.is(Kind::call) ? traits_of(effects.library_name(node[0])) : nullptr;
           return traits != nullptr && traits->has(Traits::plots) && traits->has(Traits::calls);
         }) != nullptr;
}

}  // namespace statesum::script
