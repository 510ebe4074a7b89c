#include "program/rewrites/slicing.h"

#include <ranges>
#include <unordered_map>

#include "program/analysis/facts.h"
#include "program/rewrites/needs.h"

namespace statesum {
namespace {

using analysis::Effect;
using analysis::Effects;
using analysis::PlaceSet;

struct Verdicts {
  std::unordered_map<const Node*, Node> remains;  // of the statements that are not needed whole
  std::unordered_map<const Node*, bool> excused;  // with whether they may fail
};

// Slices one function. The sets only grow, so a later verdict on a statement replaces an earlier one.
class Slicer {
 public:
  Slicer(const Effects& effects, Stakes stakes, Verdicts& verdicts)
      : effects_(effects), stakes_(stakes), verdicts_(verdicts) {}

  // Turns what is needed after the statement into what is needed before it.
  void visit(const Node& statement, Needs& needs) {
    verdicts_.remains.erase(&statement);
    verdicts_.excused.erase(&statement);
    if (statement.is(Kind::block)) {
      for (const Node& part : statement.children | std::views::reverse) visit(part, needs);
      return;
    }

    const Effect effect = effects_.of(statement, stakes_.reads());
    const bool stays_inside = !has_jump(statement);
    if (stays_inside && !needs.matters(effect)) return drop(statement);
    if (stays_inside && stakes_.is_script && needs.matters_only_by_ending(effect)) {
      verdicts_.excused[&statement] = true;
    }
    keep(statement, effect, needs);
  }

 private:
  struct Loop {
    PlaceSet at_end;
    PlaceSet at_head;
  };

  void drop(const Node& statement) {
    verdicts_.remains[&statement] = {Kind::pass, statement.span};
    verdicts_.excused[&statement] = stakes_.forgives_faults;
  }

  void keep(const Node& statement, const Effect& effect, Needs& needs) {
    switch (statement.kind) {
      case Kind::if_statement: {
        Needs otherwise = needs;
        visit(statement[1], needs);
        visit(statement[2], otherwise);
        needs.add(otherwise.places());
        return needs.add(head_of(statement));
      }
      case Kind::while_loop:
      case Kind::for_loop:
        return visit_loop(statement, needs);
      case Kind::try_statement:
        return visit_try(statement, needs);

      case Kind::break_statement:
        return needs.jump_to(loops_.back().at_end);
      case Kind::continue_statement:
        return needs.jump_to(loops_.back().at_head);
      case Kind::return_statement:
        return needs.jump_to(effect.reads | effects_.places().reach(effects_.values_of(statement[0])));

      case Kind::expression:
      case Kind::assign:
      case Kind::augmented:
      case Kind::del:
        if (std::optional<Node> remains = needs.reduce(statement))
          verdicts_.remains[&statement] = std::move(*remains);
        return;
      case Kind::with_statement:
        // It is kept whole, and may return anything that it reads.
        return needs.add(effects_.places().reach(effect.reads) | jump_targets());
      default:
        return needs.add(effect.reads | jump_targets());
    }
  }

  // What a compound statement reads outside its blocks.
  PlaceSet head_of(const Node& statement) const {
    std::vector<const Node*> blocks;
    for (const Node& part : statement.children) {
      if (part.is(Kind::block)) blocks.push_back(&part);
    }
    return effects_.apart_from(statement, blocks, stakes_.reads()).reads;
  }

  PlaceSet jump_targets() const {
    return loops_.empty() ? PlaceSet() : loops_.back().at_end | loops_.back().at_head;
  }

  void visit_loop(const Node& loop, Needs& needs) {
    const PlaceSet at_end = needs.places();
    visit(loop.children.back(), needs);
    needs.add(head_of(loop) | heads_[&loop]);

    for (bool has_grown = true; has_grown;) {
      loops_.push_back({at_end, needs.places()});
      Needs before_body = needs;
      visit(loop[loop.children.size() - 2], before_body);
      loops_.pop_back();
      has_grown = !before_body.places().is_within(needs.places());
      needs.add(before_body.places());
    }
    heads_[&loop] = needs.places();
  }

  // Any part of it may follow any other, so all that one needs is needed everywhere in it.
  void visit_try(const Node& statement, Needs& needs) {
    Needs inside = needs.within_try(may_catch_faults(statement));
    inside.add(jump_targets() | heads_[&statement]);
    for (size_t known = SIZE_MAX; std::exchange(known, inside.places().size()) != inside.places().size();) {
      for (const Node& part : statement.children) {
        if (part.is(Kind::handler)) inside.add(head_of(part));
        visit(part.is(Kind::handler) ? part[2] : part, inside);
      }
    }
    needs.add(heads_[&statement] = inside.places());
  }

  const Effects& effects_;
  Stakes stakes_;
  Verdicts& verdicts_;

  std::vector<Loop> loops_;
  std::unordered_map<const Node*, PlaceSet> heads_;  // so that nested loops do not start afresh each time
};

Verdicts judge(const Node& module, const Effects& effects, Criterion criterion, bool counts_faults) {
  Verdicts verdicts;
  walk_all(module, [&](const Node& node) {
    const bool is_model = &node == criterion.model;
    if (!is_model && !(node.is(Kind::function) && effects.points_to().called(node))) return;

    const bool forgives_faults = is_model && criterion.has_outcome;
    const Stakes stakes = {.is_helper = !is_model,
                           .is_script = &node == &module,
                           .forgives_faults = forgives_faults,
                           .counts_faults = counts_faults && !forgives_faults &&
                                            (criterion.of_script == 0 || effects.points_to().has_handlers()),
                           .of_script = criterion.of_script,
                           .unchecked_lines = counts_faults ? criterion.unchecked_lines : nullptr};
    Needs needs(effects, stakes);
    Slicer(effects, stakes, verdicts).visit(&node == &module ? module : node[1], needs);
  });
  return verdicts;
}

// A name belongs to a function's scope whether or not the statement that says so is ever run.
void keep_scope(const Node& before, Node& body) {
  Node declarations = {Kind::block, body.span};
  walk_scope(before, [&](const Node& node) {
    if (node.is(Kind::global) || node.is(Kind::nonlocal)) declarations.children.push_back(node);
  });
  body.children.insert(body.children.end(), declarations.children.begin(), declarations.children.end());

  const Names kept = ScopeNames(body).assigned;
  for (const std::string& name : ScopeNames(before).assigned) {
    if (kept.contains(name) || !mentions(body, name)) continue;
    const Node removal = {
        Kind::block, body.span, "", {{Kind::del, body.span, "", {{Kind::name, body.span, name}}}}};
    body.children.push_back({Kind::if_statement,
                             body.span,
                             "",
                             {{Kind::constant, body.span, "False"}, removal, {Kind::block, body.span}}});
  }
}

// Gives a copy, since the verdicts go by the addresses of the statements.
Node sliced(const Node& node, const Verdicts& verdicts) {
  if (const auto verdict = verdicts.remains.find(&node); verdict != verdicts.remains.end())
    return verdict->second;
  if (node.kind < Kind::block) return node;

  Node copy = {node.kind, node.span, node.text};
  for (const Node& part : node.children) copy.children.push_back(sliced(part, verdicts));
  if (node.is(Kind::function)) keep_scope(node[1], copy.children[1]);
  return copy;
}

void mark(Node& node, const Verdicts& verdicts) {
  if (const auto verdict = verdicts.excused.find(&node); verdict != verdicts.excused.end()) {
    establish(node, Fact::is_excused);
    establish(node, Fact::may_fail, verdict->second);
  }
  for (Node& part : node.children) mark(part, verdicts);
}

}  // namespace

bool slice(Node& module, const Effects& effects, Criterion criterion) {
  Verdicts verdicts = judge(module, effects, criterion, true);
  std::erase_if(verdicts.remains, [](const auto& verdict) {
    const Node& statement = *verdict.first;
    return statement.is(Kind::pass) || statement.is(Kind::global) || statement.is(Kind::nonlocal) ||
           (statement.is(Kind::expression) && statement[0].is(Kind::string));
  });
  if (!verdicts.remains.empty()) module = sliced(module, verdicts);
  return !verdicts.remains.empty();
}

void excuse_needless(Node& module, const Effects& effects, Criterion criterion) {
  mark(module, judge(module, effects, criterion, false));
}

}  // namespace statesum
