#include "program/rewrites/needs.h"

#include "base/collections.h"

#include <ranges>

namespace statesum {
namespace {

using analysis::Effect;
using analysis::Place;
using analysis::PlaceId;
using analysis::PlaceSet;

// Whether it works all its children out, once and in turn, before it does anything itself.
bool is_strict(const Node& node) {
  switch (node.kind) {
    case Kind::comparison:
      return node.children.size() == 2;
    case Kind::logical:
    case Kind::conditional:
    case Kind::comprehension:
    case Kind::lambda:
    case Kind::walrus:
    case Kind::unsupported:
      return false;
    case Kind::call:
      return std::ranges::none_of(node.children, [&](const Node& part) {
        return part.is(Kind::starred) && (&part - 1)->is(Kind::keyword);
      });
    default:
      return true;
  }
}

std::vector<const Node*> children_of(const Node& node) {
  return mapped(node.children, [](const Node& part) { return &part; });
}

// The expressions that a simple statement works out, in their order.
std::vector<const Node*> operands_of(const Node& statement) {
  std::vector<const Node*> parts;
  for (const Node* target : targets_of(statement)) {
    if (target->is(Kind::subscript) || target->is(Kind::attribute))
      std::ranges::copy(children_of(*target), std::back_inserter(parts));
  }
  if (!statement.is(Kind::del))
    parts.insert(statement.is(Kind::augmented) ? parts.end() : parts.begin(), &statement.children.back());
  return parts;
}

// Some parts of an expression can only stand within a larger one.
Node as_statement(const Node& part) {
  const Kind holder = part.is(Kind::starred)          ? Kind::list
                      : part.is(Kind::double_starred) ? Kind::dict
                      : part.is(Kind::formatted)      ? Kind::f_string
                                                      : Kind::absent;
  return {
      Kind::expression, part.span, "", {holder == Kind::absent ? part : Node{holder, part.span, "", {part}}}};
}

bool only_shows(const Node& statement, const analysis::Effects& effects) {
  if (!statement.is(Kind::expression) || !statement[0].is(Kind::call)) return false;
  const Traits* traits = traits_of(effects.library_name(statement[0][0]));
  return traits != nullptr && (traits->has(Traits::shows) || traits->has(Traits::plots));
}

Node as_block(std::vector<Node> backwards, Span span) {
  std::ranges::reverse(backwards);
  return {Kind::block, span, "", std::move(backwards)};
}

}  // namespace

// A `finally` block may lie on the way.
void Needs::jump_to(const PlaceSet& places) {
  if (!is_in_try_) places_ = {};
  places_.add(places);
}

Needs Needs::within_try(bool catches_faults) const {
  Needs inside = *this;
  inside.is_in_try_ = true;
  inside.is_caught_ |= catches_faults;
  return inside;
}

bool Needs::may_be_caught() const {
  return is_caught_ || (stakes_.is_helper && stakes_.counts_faults && effects_->points_to().has_handlers());
}

// Whether the expression is left out although it may raise.
bool Needs::trusts(const Node& expression, Effect effect) const {
  effect.flags &= ~Effect::raises;
  if (!is_trusted_ || matters(effect)) return false;

  const Span span = expression.span;
  for (int line = span.line(); line <= span.file->position(span.end).line; ++line)
    stakes_.unchecked_lines->insert(line);
  return true;
}

bool Needs::matters(const Effect& effect) const {
  const analysis::PointsTo& points_to = effects_->points_to();
  const unsigned of_question = Effect::draws | Effect::loops |
                               (stakes_.is_script ? 0 : Effect::calls_unknown) |
                               (may_be_caught() ? Effect::is_opaque : 0);
  const unsigned at_stake = Effect::weighs | Effect::seeds | Effect::fails | Effect::yields |
                            Effect::rewires | (stakes_.counts_faults || is_caught_ ? Effect::raises : 0) |
                            (stakes_.of_script != 0 ? stakes_.of_script : of_question);
  const auto outlasts_call = [&](PlaceId id) {
    const Place& place = effects_->places()[id];
    const auto global = points_to.globals().find(place.name);
    return place.kind != Place::Kind::variable || points_to.captured().contains(id) ||
           (global != points_to.globals().end() && global->second == id);
  };
  return effect.has(at_stake) || effect.writes.meets(places_) ||
         (stakes_.is_helper && std::ranges::any_of(effect.writes, outlasts_call));
}

bool Needs::matters_only_by_ending(Effect effect) const {
  effect.flags &= ~Effect::loops;
  return !matters(effect);
}

std::optional<Node> Needs::reduce(const Node& statement) {
  is_trusted_ = stakes_.unchecked_lines != nullptr && !may_be_caught() && only_shows(statement, *effects_);
  const std::vector<const Node*> operands = operands_of(statement);
  if (!matters(effects_->apart_from(statement, operands, stakes_.reads()))) {
    std::vector<Node> remains;
    discard_all(operands, remains);
    const bool is_same = statement.is(Kind::expression) && remains.size() == 1 &&
                         remains[0].is(Kind::expression) && remains[0][0].kind == statement[0].kind &&
                         remains[0][0].span.text() == statement[0].span.text();
    if (is_same) return std::nullopt;
    return as_block(std::move(remains), statement.span);
  }
  if (std::optional<Node> fewer = reduce_pairs(statement)) return fewer;

  if (statement.is(Kind::assign) && statement.children.size() == 2) overwrite(statement[0]);
  add(effects_->of(statement, stakes_.reads()).reads);
  return std::nullopt;
}

// Of `a, b = x, y`, one pair may be needless.
std::optional<Node> Needs::reduce_pairs(const Node& assignment) {
  const auto is_name = [](const Node& target) { return target.is(Kind::name); };
  if (!assignment.is(Kind::assign) || assignment.children.size() != 2 || !assignment[0].is(Kind::tuple) ||
      !assignment[1].is(Kind::tuple) || assignment[0].children.size() != assignment[1].children.size() ||
      !std::ranges::all_of(assignment[0].children, is_name) || has_star(assignment[1]))
    return std::nullopt;

  Node fewer = {Kind::assign,
                assignment.span,
                "",
                {{Kind::tuple, assignment[0].span}, {Kind::tuple, assignment[1].span}}};
  PlaceSet reads;
  for (size_t index = 0; index < assignment[0].children.size(); ++index) {
    const Effect value = effects_->of(assignment[1][index], stakes_.reads());
    if (!matters(effects_->of(assignment[0][index], stakes_.reads())) && !matters(value) &&
        value.writes.empty())
      continue;
    for (const size_t side : {0, 1}) fewer.children[side].children.push_back(assignment[side][index]);
    reads.add(value.reads);
  }
  if (fewer[0].children.size() == assignment[0].children.size()) return std::nullopt;
  overwrite(assignment[0]);
  add(reads);
  return fewer;
}

// A shared variable stands for those of all calls, and an assignment replaces only one of them.
void Needs::overwrite(const Node& target) {
  for (const Node& part : target.is(Kind::tuple) ? std::span(target.children) : std::span(&target, 1)) {
    const std::optional<PlaceId> variable = effects_->points_to().variable_of(part);
    if (variable && !is_in_try_ && !effects_->points_to().captured().contains(*variable))
      places_.remove({*variable});
  }
}

void Needs::discard_all(const std::vector<const Node*>& parts, std::vector<Node>& remains) {
  for (const Node* part : parts | std::views::reverse) discard(*part, remains);
}

void Needs::discard(const Node& expression, std::vector<Node>& remains) {
  const Effect effect = effects_->of(expression, stakes_.reads());
  if (!matters(effect) || discard_choice(expression, remains) || discard_quotient(expression, remains))
    return;

  // Whether a variable has a value costs little to check.
  const Effect itself = effects_->of_itself(expression, stakes_.reads());
  if (is_strict(expression) &&
      (!matters(itself) || (!expression.is(Kind::name) && trusts(expression, itself))))
    return discard_all(children_of(expression), remains);
  if (!expression.is(Kind::name) && trusts(expression, effect)) return;

  remains.push_back(as_statement(expression));
  add(effect.reads);
}

bool Needs::discard_choice(const Node& conditional, std::vector<Node>& remains) {
  if (!conditional.is(Kind::conditional)) return false;
  if (trusts(conditional, effects_->of(conditional, stakes_.reads()))) return true;

  Node branch = {Kind::if_statement, conditional.span, "", {conditional[0]}};
  for (const Node& side : std::span(conditional.children).subspan(1)) {
    std::vector<Node> statements;
    discard(side, statements);
    branch.children.push_back(as_block(std::move(statements), side.span));
  }
  remains.push_back(std::move(branch));
  add(effects_->apart_from(conditional, std::array{&conditional[1], &conditional[2]}, stakes_.reads()).reads);
  return true;
}

// Of a quotient of numbers, only a divisor of 0 matters. A test for that lets a counter stay one.
bool Needs::discard_quotient(const Node& quotient, std::vector<Node>& remains) {
  if (!quotient.is(Kind::binary) || !is_one_of(quotient.text, {"/", "//", "%"}) ||
      !analysis::are_numbers(effects_->values_of(quotient[0]) | effects_->values_of(quotient[1])))
    return false;
  const Effect divisor = effects_->of(quotient[1], stakes_.reads());
  if (!analysis::is_harmless(divisor) || !matters(effects_->of_itself(quotient, stakes_.reads())))
    return false;

  // The test costs nothing where the divisor is the same throughout.
  if (is_trusted_ && divisor.reads.meets(effects_->points_to().unsteady())) return false;

  const Span span = quotient.span;
  const Node division = {Kind::binary, span, quotient.text, {{Kind::number, span, "1"}, quotient[1]}};
  remains.push_back(as_statement({Kind::logical, span, "or", {quotient[1], division}}));
  add(divisor.reads);
  discard(quotient[0], remains);
  return true;
}

}  // namespace statesum
