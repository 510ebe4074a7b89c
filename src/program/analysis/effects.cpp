#include "program/analysis/effects.h"

#include "base/text.h"
#include "program/analysis/facts.h"
#include "program/values/errors.h"

namespace statesum::analysis {
namespace {

// The children that are run when the node is. A function's body waits for a call.
template <class Visit>
void for_each_part_run(const Node& node, const Visit& visit) {
  if (node.is(Kind::comprehension, "generator")) return visit(node[1][1]);
  for (const Node& part : node.children) {
    if (!is_function(node) || &part != &node[1]) visit(part);
  }
}

bool is_cache(const Place& place) {
  return place.kind == Place::Kind::wrapper && place.traits != nullptr && place.traits->has(Traits::caches);
}

constexpr unsigned kImpurities =
    Effect::draws | Effect::weighs | Effect::seeds | Effect::yields | Effect::calls_unknown;
constexpr unsigned kHarms = kImpurities | Effect::loops | Effect::fails;
constexpr unsigned kRaisings = Effect::raises | Effect::is_opaque | Effect::fails;

Graph graph_of_calls(const Places& places) {
  Graph graph;
  for (PlaceId id = 0; id < places.size(); ++id) {
    for (const PlaceId callee : places[id].body.callees) graph.add_edge(callee, 0);
    graph.finish_node();
  }
  return graph;
}

}  // namespace

bool is_pure(const Effect& effect) {
  return effect.writes.empty() && !effect.has(kImpurities);
}

bool is_harmless(const Effect& effect) {
  return effect.writes.empty() && !effect.has(kHarms);
}

Effects::Effects(const Node& module, const Setting& setting)
    : budget_(setting.store.budget()), points_to_(module, setting) {
  const Components circles(graph_of_calls(places()), budget_);
  find_recursion(circles);
  find_growing_loops(module, std::nullopt);
  find_cache_effects();
  outline_calls(circles);
}

void Effects::find_recursion(const Components& circles) {
  for (PlaceId id = 0; id < places().size(); ++id) {
    const bool calls_itself =
        circles.nodes(circles.of(id)).size() > 1 || places()[id].body.callees.contains(id);
    if (places()[id].kind != Place::Kind::function || !calls_itself) continue;
    added_to_bodies_[id].flags |= Effect::loops;
    recursive_.insert(id);
  }
}

void Effects::Outline::add(const Outline& other) {
  flags |= other.flags;
  writes_variable |= other.writes_variable;
  writes_object |= other.writes_object;
  reads_beyond_constants |= other.reads_beyond_constants;
}

// A global that is set once, to numbers, texts or plain functions; or one of those values.
bool Effects::is_constant(PlaceId id) const {
  const auto is_plain = [&](PlaceId value) {
    const Place& place = places()[value];
    const bool is_callable = place.kind == Place::Kind::function || place.kind == Place::Kind::library;
    return is_atom(value) || (is_callable && place.uses.empty() && !points_to_.unsteady().contains(value));
  };
  const Place& place = places()[id];
  if (place.kind != Place::Kind::variable) return is_plain(id);

  const auto global = points_to_.globals().find(place.name);
  return global != points_to_.globals().end() && global->second == id &&
         !points_to_.unsteady().contains(id) && std::ranges::all_of(place.holds, is_plain);
}

// Callees come first, and the functions of a circle share one outline.
void Effects::outline_calls(const Components& circles) {
  outlines_.resize(places().size());
  for (uint32_t circle = circles.size(); circle-- > 0;) {
    Outline outline;
    for (const PlaceId id : circles.nodes(circle)) {
      outline.add(outline_with_calls(places()[id].body));
      outline.reads_beyond_constants |=
          !std::ranges::all_of(places()[id].body.reads, [&](PlaceId read) { return is_constant(read); });
      if (const auto more = added_to_bodies_.find(id); more != added_to_bodies_.end())
        outline.add(outline_with_calls(more->second));
    }
    for (const PlaceId id : circles.nodes(circle)) outlines_[id] = outline;
  }
}

Effects::Outline Effects::outline_with_calls(const Effect& effect) const {
  Outline outline = {effect.flags};
  for (const PlaceId id : effect.writes)
    (places()[id].kind == Place::Kind::variable ? outline.writes_variable : outline.writes_object) = true;
  for (const PlaceId callee : effect.callees) outline.add(outlines_[callee]);
  return outline;
}

// The outline of a part of `whole`, without the objects that `whole` makes itself.
Effects::Outline Effects::seen_outline(const Effect& part, const Effect& whole) const {
  Outline outline = outline_with_calls(part);
  if (outline.writes_object && !outline.writes_variable)
    outline.writes_object = !seen_from(with_calls(part), with_calls(whole).reads).writes.empty();
  return outline;
}

// A loop over a list need not end if its body adds to that list.
void Effects::find_growing_loops(const Node& node, std::optional<PlaceId> function) {
  if (is_function(node) || node.is(Kind::comprehension, "generator")) function = points_to_.called(node);
  for (const Node& part : node.children) find_growing_loops(part, function);

  for (const Node& loop : node.is(Kind::for_loop) ? std::span(&node, 1) : std::span(node.children)) {
    if (!loop.is(Kind::for_clause) && &loop != &node) continue;
    const PlaceSet sources = places().reach(
        values_of(loop[1]), [&](PlaceId id) { return places()[id].kind == Place::Kind::iterator; });
    const PlaceSet lists = places().of_kind(sources, Place::Kind::container);
    if (lists.empty() || !of(&loop == &node ? node[2] : node[0]).writes.meets(lists)) continue;

    growing_loops_.insert(&loop);
    if (function) added_to_bodies_[*function].flags |= Effect::loops;
  }
}

// What a cache holds can be seen only if its function might do otherwise another time, or for an equal key.
void Effects::find_cache_effects() {
  for (PlaceId id = 0; id < places().size(); ++id) {
    const Place& cache = places()[id];
    if (!is_cache(cache)) continue;

    Effect effect = with_calls({.callees = {id}});
    const PlaceSet fields = places().of_kind(effect.reads, Place::Kind::field);
    effect = seen_from(effect, effect.reads);
    const PlaceSet results = places().reach(cache.holds);
    if (!is_pure(effect) || points_to_.unsteady().meets(effect.reads | fields | results | PlaceSet{id}))
      added_to_bodies_[id].add({.reads = {id}, .writes = {id}});
  }
}

Effect Effects::own(const Node& node) const {
  const NodeSummary* step = points_to_.step(node);
  Effect effect = step != nullptr ? step->effect : Effect();
  if (growing_loops_.contains(&node)) effect.flags |= Effect::loops;
  return effect;
}

void Effects::gather(const Node& node, std::span<const Node* const> skipped, Effect& sum) const {
  if (std::ranges::count(skipped, &node) > 0) return;
  sum.add(own(node));
  for_each_part_run(node, [&](const Node& part) { gather(part, skipped, sum); });
}

Effect Effects::with_calls(Effect effect, std::optional<PlaceId> ignored, Reads wanted) const {
  if (effect.callees.empty()) return effect;

  std::vector<PlaceId> reads(effect.reads.begin(), effect.reads.end());
  std::vector<PlaceId> writes(effect.writes.begin(), effect.writes.end());
  const auto gather_body = [&](const Effect& body) {
    effect.flags |= body.flags;
    reads.insert(reads.end(), body.reads.begin(), body.reads.end());
    writes.insert(writes.end(), body.writes.begin(), body.writes.end());
  };

  budget_.poll();
  effect.callees = closure(effect.callees, [&](PlaceId callee, const auto& add) {
    if (callee == ignored) return;
    if (wanted == Reads::beyond_constants && outlines_[callee].touches_only_constants()) {
      effect.flags |= outlines_[callee].flags;
      return;
    }
    gather_body(places()[callee].body);
    add(places()[callee].body.callees);
    if (const auto more = added_to_bodies_.find(callee); more != added_to_bodies_.end())
      gather_body(more->second);
  });
  effect.reads = PlaceSet::of_unordered(std::move(reads));
  effect.writes = PlaceSet::of_unordered(std::move(writes));
  return effect;
}

// An object that was there before can only be found through a variable that is read.
Effect Effects::seen_from(Effect effect, const PlaceSet& reads) const {
  const auto is_variable = [&](PlaceId id) { return places()[id].kind == Place::Kind::variable; };
  if (std::ranges::all_of(effect.reads | effect.writes, is_variable)) return effect;

  const PlaceSet in_sight = places().reach(reads.where(is_variable));
  const auto is_seen = [&](PlaceId id) { return is_variable(id) || in_sight.contains(id); };
  effect.reads = effect.reads.where(is_seen);
  effect.writes = effect.writes.where(is_seen);
  return effect;
}

Effect Effects::apart_from(const Node& node, std::span<const Node* const> parts, Reads reads) const {
  Effect rest;
  gather(node, parts, rest);
  rest = with_calls(std::move(rest), std::nullopt, reads);

  Effect others;
  for (const Node* part : parts) gather(*part, {}, others);
  return seen_from(rest, rest.reads | with_calls(std::move(others), std::nullopt, reads).reads);
}

Effect Effects::of_itself(const Node& node, Reads reads) const {
  std::vector<const Node*> parts;
  for_each_part_run(node, [&](const Node& part) { parts.push_back(&part); });
  return apart_from(node, parts, reads);
}

Effect Effects::of_call(const Node& function) const {
  const std::optional<PlaceId> id = points_to_.called(function);
  return id ? with_calls({.callees = {*id}}) : Effect();
}

bool Effects::call_may_draw(const Node& function) const {
  const std::optional<PlaceId> id = points_to_.called(function);
  return id && outlines_[*id].has(Effect::draws);
}

// What those calls give may lead to whatever they read.
Effect Effects::outside_calls(const Node& node, const Node& function) const {
  Effect sum;
  gather(node, {}, sum);
  return seen_from(with_calls(sum, points_to_.called(function)), with_calls(sum).reads);
}

PlaceSet Effects::values_of(const Node& expression) const {
  const NodeSummary* step = points_to_.step(expression);
  return step != nullptr ? step->values : PlaceSet();
}

std::string Effects::library_name(const Node& expression) const {
  const PlaceSet values = values_of(expression);
  return values.size() == 1 && places()[*values.begin()].kind == Place::Kind::library
             ? places()[*values.begin()].name
             : "";
}

bool Effects::runs_text_methods() const {
  for (PlaceId id = 0; id < places().size(); ++id) {
    for (const auto& [name, field] : places()[id].fields) {
      if (is_text_method(name) && !places()[field].holds.empty()) return true;
    }
  }
  return false;
}

void Effects::expect_no_cached_draw(const Effect& effect) const {
  for (const PlaceId id : effect.callees) {
    if (!is_cache(places()[id]) || !with_calls({.callees = {id}}).has(Effect::draws)) continue;

    const Node& maker = *places()[id].node;
    throw unsupported("a cache on a function that draws, since it would repeat its first result",
                      maker.is(Kind::function) ? maker[2].span : maker.span)
        .help("remove it: statesum already solves such a function once for each of its arguments");
  }
}

namespace {

// `list(x)` and the like ask for the length as a hint, and versions of CPython differ in when they do.
void expect_no_telling_length(const Effects& effects, const Node& method) {
  const Places& places = effects.places();
  const Effect effect = effects.of_call(method);
  const auto lasts = [&](PlaceId id) { return places[id].kind == Place::Kind::field; };
  if (effect.has(Effect::calls_unknown) || std::ranges::none_of(effect.writes, lasts)) return;

  for (PlaceId id = 0; id < places.size(); ++id) {
    if (places[id].kind == Place::Kind::function &&
        is_one_of(places[id].node->text, {"__iter__", "__getitem__"}))
      throw unsupported("a `__len__` that sets an attribute, where instances can be looped over",
                        method.span);
  }
}

}  // namespace

// Gives all that the node does before any call is followed. The facts of a generator expression are those of
// reading it to its end. `loop` is the effect of the innermost loop around it, if that is a `while`.
Effect Effects::annotate_tree(Node& node, const Effect* loop) const {
  const bool is_deferred = is_function(node) || node.is(Kind::comprehension, "generator");
  const bool is_called = is_deferred && points_to_.called(node);
  if (is_function(node) && is_called) annotate_tree(node.children[1], nullptr);
  if (node.is(Kind::function, "__len__") && is_called) expect_no_telling_length(*this, node);

  const Effect itself = own(node);
  Effect sum = itself;
  const Effect own_loop = node.is(Kind::while_loop) ? of(node) : Effect();
  const bool is_other_loop = node.is(Kind::for_loop) || node.is(Kind::comprehension);
  for (Node& part : node.children) {
    const bool is_in_own_loop = node.is(Kind::while_loop) && &part != &node[2];
    if (!is_function(node) || &part != &node[1])
      sum.add(annotate_tree(part, is_in_own_loop ? &own_loop : is_other_loop ? nullptr : loop));
  }

  const Outline whole = seen_outline(sum, sum);
  establish(node, Fact::never_draws, !whole.has(Effect::draws | Effect::calls_unknown));
  establish(node, Fact::is_pure, whole.is_free_of(kImpurities));
  establish(node, Fact::is_harmless, whole.is_free_of(kHarms));
  establish(node, Fact::cannot_raise, !whole.has(kRaisings));

  const Outline alone = seen_outline(itself, sum);
  establish(node, Fact::is_harmless_itself, alone.is_free_of(kHarms));
  establish(node, Fact::cannot_raise_itself, !alone.has(kRaisings));
  establish(node, Fact::runs_no_method, !itself.has(Effect::runs_methods | Effect::calls_unknown));

  establish(node, Fact::recurs_purely, is_function(node) && is_called && recurs_purely(node));

  const PlaceSet values = values_of(node);
  establish(node, Fact::is_number,
            !values.empty() && values.is_within({kBoolean, kInteger, kNumber, kScalar}));
  const auto may_be_float = [&](PlaceId id) {
    const Place::Kind kind = places()[id].kind;
    return id == kNumber || id == kScalar || kind == Place::Kind::array || kind >= Place::Kind::library;
  };
  establish(node, Fact::is_no_float, !values.empty() && std::ranges::none_of(values, may_be_float));
  establish(
      node, Fact::is_steady,
      loop != nullptr && node.kind < Kind::block && whole.is_free_of(kHarms) && is_steady(node, sum, *loop));
  const std::optional<PlaceId> variable = points_to_.variable_of(node);
  establish(node, Fact::is_assigned_once, variable && !points_to_.unsteady().contains(*variable));
  return sum;
}

// What a call does leaves out the function's own variables, but its parameters lead to objects from before.
bool Effects::recurs_purely(const Node& function) const {
  constexpr unsigned kOutputs = Effect::prints | Effect::asks | Effect::rewires;
  const PlaceId id = points_to_.called(function).value();
  if (!recursive_.contains(id)) return false;

  const Effect call = {.callees = {id}};
  Effect with_parameters = call;
  walk_all(function[1], [&](const Node& node) {
    const auto is_it = [&](const Node& parameter) { return parameter[0].text == node.text; };
    if (const std::optional<PlaceId> variable = points_to_.variable_of(node);
        variable && std::ranges::any_of(function[0].children, is_it))
      with_parameters.reads.add(*variable);
  });
  return seen_outline(call, with_parameters).is_free_of(kImpurities | kOutputs);
}

// While a generator waits, anything may change.
bool Effects::is_steady(const Node& node, const Effect& effect, const Effect& loop) const {
  if (loop.has(Effect::yields)) return false;
  const Effect called = with_calls(effect);
  return !loop.writes.meets(seen_from(called, called.reads).reads | places().reach(values_of(node)));
}

}  // namespace statesum::analysis
