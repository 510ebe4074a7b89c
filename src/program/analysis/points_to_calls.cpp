// Calls of the model's own functions and classes, and of code that nothing is known about.
#include "program/analysis/points_to.h"

namespace statesum::analysis {

PlaceSet PointsTo::Arguments::first() const {
  if (!positional.empty()) return positional[0];

  PlaceSet values = loose;
  for (const auto& [name, each] : named) values.add(each);
  return values;
}

PlaceSet PointsTo::Arguments::rest() const {
  PlaceSet values = loose;
  for (size_t index = 1; index < positional.size(); ++index) values.add(positional[index]);
  for (const auto& [name, each] : named) values.add(each);
  return values;
}

PointsTo::Arguments PointsTo::Arguments::after(const PlaceSet& receiver) const {
  Arguments longer = *this;
  longer.positional.insert(longer.positional.begin(), receiver);
  return longer;
}

bool PointsTo::Arguments::has_named(std::string_view name) const {
  return std::ranges::any_of(named, [&](const auto& entry) { return entry.first == name; });
}

// A function, a lambda or a generator expression.
PlaceId PointsTo::define_function(const Node& definition) {
  const PlaceId id = function_places_[&definition] = places_.made_by(&definition, Kinds::function);
  const bool is_expression = definition.is(Kind::comprehension);

  if (!functions_.contains(id)) {
    ScopeNames names = is_expression ? ScopeNames(Node()) : ScopeNames::of_function(definition);
    for (const auto& [name, source] : names.imports.names) {
      if (!names.globals.contains(name) && !names.nonlocals.contains(name)) names.assigned.insert(name);
    }
    names.assigned.merge(loop_targets(definition));

    Scope& scope = open_scope(definition, Scope::Kind::function, names.assigned);
    scope.function = id;
    scope.globals = std::move(names.globals);
    functions_[id] = {&scope, is_expression || has_yield(definition[1])};
  }

  for (const Node& parameter : is_expression ? std::span<const Node>() : definition[0].children) {
    const PlaceSet defaults = evaluate(parameter[1]);
    places_.grow(places_[id].uses, defaults);
    places_.grow(places_[functions_.at(id).scope->variables.at(parameter[0].text)].holds, defaults);
  }
  return id;
}

void PointsTo::run_function(PlaceId id) {
  const Node& definition = *places_[id].node;
  const Scoped visit = visiting(definition);
  scope_ = functions_.at(id).scope;
  bound_.clear();

  if (definition.is(Kind::comprehension)) {
    places_.grow(places_[id].holds, run_clauses(definition, PlaceSet(step(definition[1][1])->values)));
  } else {
    for (const Node& parameter : definition[0].children)
      bound_.push_back(scope_->variables.at(parameter[0].text));
    if (definition.is(Kind::lambda)) {
      places_.grow(places_[id].holds, evaluate(definition[1]));
    } else {
      run_block(definition[1]);
      if (!functions_.at(id).is_generator && may_reach_its_end(definition[1]))
        places_.grow(places_[id].holds, {kNone});
    }
  }
  bound_.clear();
}

PlaceSet PointsTo::evaluate_call(const Node& node) {
  const PlaceSet callees = evaluate(node[0]);
  Arguments arguments;
  bool is_spread = false;
  for (const Node& argument : std::span(node.children).subspan(1)) {
    const PlaceSet values = evaluate(argument);
    is_spread |= argument.is(Kind::starred) || argument.is(Kind::double_starred);
    if (argument.is(Kind::keyword)) {
      arguments.named.emplace_back(argument.text, values);
    } else if (is_spread) {
      arguments.loose.add(values.empty() ? PlaceSet{kNone} : values);
    } else {
      arguments.positional.push_back(values);
    }
  }
  return call(callees, arguments);
}

PlaceSet PointsTo::call(const PlaceSet& callees, const Arguments& arguments) {
  PlaceSet results;
  for (const PlaceId callee : callees) {
    // Wrappers and callbacks may lead back to themselves, which is not followed for ever.
    if (std::ranges::count(busy_, callee) > 2) {
      results.add(call_unknown(arguments.all() | PlaceSet{callee}));
      continue;
    }
    busy_.push_back(callee);
    results.add(call_one(callee, arguments));
    busy_.pop_back();
  }
  return results;
}

PlaceSet PointsTo::call_one(PlaceId callee, const Arguments& arguments) {
  store_.budget().poll();
  const Place& place = places_[callee];
  switch (place.kind) {
    case Kinds::function:
      return call_function(callee, arguments);
    case Kinds::initializer:
      initialize(*place.uses.begin(), arguments);
      return {kNone};
    case Kinds::method:
      return place.traits != nullptr ? call_library(*place.traits, place.name, arguments.after(place.holds))
                                     : call(PlaceSet(place.uses), arguments.after(place.holds));
    case Kinds::wrapper:
      return call_wrapper(callee, arguments);
    case Kinds::user_class:
      return construct(callee, arguments);
    case Kinds::instance:
      flag(Effect::raises);
      return call(member_of_class(callee, "__call__") | member_of_class(callee, "*"), arguments);
    case Kinds::inert:
      return use_inert(callee, arguments.all());
    case Kinds::library:
      if (place.traits != nullptr) return call_library(*place.traits, place.name, arguments);
      [[fallthrough]];
    case Kinds::foreign:

      return use_foreign(callee, arguments.all());
    default:
      flag(Effect::raises);
      return {};
  }
}

// A generator keeps its function's variables, and runs the function when it is read.
PlaceSet PointsTo::call_function(PlaceId id, const Arguments& arguments) {
  Function& function = functions_.at(id);
  if (!std::exchange(function.is_called, true)) places_.note_growth();
  if (!places_[id].node->is(Kind::comprehension)) pass_arguments(id, arguments);
  if (!function.is_generator) {
    note({.reads = {id}, .callees = {id}});
    return places_[id].holds;
  }

  const PlaceId generator = places_.made_by(places_[id].node, Kinds::iterator, "generator");
  PlaceSet kept = {id};
  for (const auto& [name, variable] : function.scope->variables) kept.add(variable);
  places_.grow(places_[generator].uses, kept);
  places_.grow(places_[generator].holds, PlaceSet(places_[id].holds));
  places_.grow(places_[id].holds, PlaceSet(places_[generator].holds));
  places_[generator].body.callees.add(id);
  return {generator};
}

void PointsTo::pass_arguments(PlaceId id, const Arguments& arguments) {
  const Node& definition = *places_[id].node;
  std::span<const PlaceSet> positional = arguments.positional;
  size_t named_left = arguments.named.size();
  bool is_matched = arguments.loose.empty();

  for (const Node& parameter : definition[0].children) {
    PlaceSet values = arguments.loose;
    if (parameter.text.starts_with('*')) {
      const bool takes_named = parameter.text == "**";
      values = takes_named ? arguments.rest() | PlaceSet{kText} : values;
      for (; !takes_named && !positional.empty(); positional = positional.subspan(1))
        values.add(positional[0]);
      const PlaceId gathered = places_.made_by(&parameter, takes_named ? Kinds::container : Kinds::tuple);
      places_.grow(places_[gathered].holds, values);
      values = {gathered};
    } else if (parameter.text != "=" && !positional.empty()) {
      values = positional[0];
      positional = positional.subspan(1);
    } else {
      is_matched &= arguments.has_named(parameter[0].text) || !parameter[1].is(Kind::absent);
      for (const auto& [name, each] : arguments.named) {
        if (name != parameter[0].text || parameter.text == "/") continue;
        values.add(each);
        --named_left;
      }
    }
    places_.grow(places_[functions_.at(id).scope->variables.at(parameter[0].text)].holds, values);
  }
  raises_unless(is_matched && positional.empty() && named_left == 0);
}

// The wrapper may also be a decorator that waits for its function, as `lru_cache(None)` is.
PlaceSet PointsTo::call_wrapper(PlaceId wrapper, const Arguments& arguments) {
  const Place& place = places_[wrapper];
  const bool is_made_by_library = place.traits != nullptr;
  const PlaceSet functions = is_made_by_library ? callables(place.uses) : place.uses.where([&](PlaceId id) {
    return places_[id].kind == Kinds::wrapper || places_[id].kind == Kinds::foreign;
  });
  flag(Effect::raises);

  PlaceSet results;
  if (is_made_by_library && (functions.empty() || place.name == "functools.wraps") &&
      !callables(arguments.all()).empty()) {
    const PlaceId applied = places_.made_by(node_, Kinds::wrapper, "applied");
    places_[applied].traits = place.traits;
    places_.grow(places_[applied].uses, arguments.all());
    results.add(applied);
  }

  note({.callees = {wrapper}});
  deferred_.push_back(wrapper);
  PlaceSet preset = place.uses;
  if (!is_made_by_library || place.name != "functools.partial") preset.remove(functions);
  results.add(call(functions, preset.empty() ? arguments : Arguments{.loose = arguments.all() | preset}));
  deferred_.pop_back();

  if (is_made_by_library && place.traits->has(Traits::caches)) {
    places_.grow(places_[wrapper].holds, results);
    note_keys(wrapper, arguments);
  }
  return results;
}

// After `f(True, 0)` a cache gives the same result for `f(1, 0)`, so it matters which call came first.
void PointsTo::note_keys(PlaceId cache, const Arguments& arguments) {
  const auto keys_at = [&](const std::string& argument, const PlaceSet& more) {
    const PlaceId keys = places_.made_by(places_[cache].node, Kinds::tuple, "keys at " + argument);
    places_.grow(places_[keys].holds, more);
    return places_[keys].holds;
  };
  const auto check = [&](const PlaceSet& keys) {
    const PlaceSet parts = contents(keys);
    const bool has_both = parts.contains(kBoolean) && parts.meets({kInteger, kNumber});
    if (has_both || parts.contains(kScalar)) unsteady_.add(cache);
  };

  const PlaceSet anywhere = keys_at("*", arguments.loose);
  check(anywhere);
  for (size_t index = 0; index < arguments.positional.size(); ++index)
    check(anywhere | keys_at(std::to_string(index), arguments.positional[index]));
  for (const auto& [name, values] : arguments.named) check(anywhere | keys_at(name, values));
}

// It may change all that it can reach, call it, keep it and give it back. It cannot see into a function.
// With `bounds`, it and what it gives are a library's that leaves Python's own containers alone.
PlaceSet PointsTo::call_unknown(const PlaceSet& arguments, const Traits* bounds) {
  const PlaceId foreign =
      make(Kinds::foreign, {kBoolean, kInteger, kNumber, kText, kNone}, bounds != nullptr ? "bounded" : "");
  places_[foreign].traits = bounds;
  flag(Effect::calls_unknown | Effect::raises);
  places_.grow(places_[foreign].holds, arguments | PlaceSet{foreign});
  // Once a pass is enough, since whatever grows makes another pass.
  if (std::ranges::count(busy_, foreign) > 1 || !unknown_calls_.emplace(foreign, deferred_).second)
    return {foreign};

  const PlaceSet reached = places_.reach({foreign}, [&](PlaceId id) {
    return places_[id].kind != Kinds::function && places_[id].kind != Kinds::variable;
  });
  read(reached.where([&](PlaceId id) { return places_[id].kind != Kinds::variable; }));

  busy_.insert(busy_.end(), 2, foreign);
  for (const PlaceId id : reached) {
    const Place& place = places_[id];
    if (place.is_changeable() || place.kind == Kinds::field || place.kind == Kinds::foreign)
      write(id, {foreign});
    if (place.kind == Kinds::instance || place.kind == Kinds::user_class)
      write(places_.field(id, "*"), {foreign});
    if (place.kind == Kinds::iterator) places_.grow(places_[id].holds, items_of({id}) | PlaceSet{foreign});
    if (place.kind == Kinds::wrapper) note({.callees = {id}});
    if (place.kind == Kinds::library && is_one_of(place.name, {"random", "numpy.random", "secrets"}))
      flag(Effect::draws);

    // Calling a method or a class only calls a function that has been reached as well.
    if (place.kind == Kinds::function && !place.node->is(Kind::comprehension))
      places_.grow(places_[foreign].holds, call_function(id, {.loose = {foreign}}));
    if (place.kind == Kinds::library && place.traits != nullptr && place.traits->has(Traits::draws))
      flag(Effect::draws);
  }
  busy_.resize(busy_.size() - 2);
  return {foreign};
}

PlaceSet PointsTo::use_foreign(PlaceId foreign, const PlaceSet& arguments) {
  const Traits* bounds = places_[foreign].traits;
  if (bounds != nullptr) read(contents(arguments));
  return call_unknown((bounds != nullptr ? beyond_containers(arguments) : arguments) | PlaceSet{foreign},
                      bounds);
}

// The values of all the variables in sight.
PlaceSet PointsTo::all_variables() {
  PlaceSet values;
  for (const Scope* scope = scope_; scope != nullptr; scope = scope->parent) {
    for (const auto& [name, variable] : scope->variables) {
      note_variable(variable, *scope, &Effect::reads);
      values.add(places_[variable].holds);
    }
  }
  return values;
}

}  // namespace statesum::analysis
