// Scopes, variables, and the notes on what a node does.
#include "program/analysis/points_to.h"

#include <ranges>
#include "base/collections.h"

namespace statesum::analysis {
namespace {

bool is_plain_data(const Store& store, Value value, int depth = 0) {
  constexpr int kDeepest = 100;
  if (!value.is_object() || value.is(Type::linear)) return !value.is(Type::builtin);

  const bool is_container = value.is(Type::tuple) || value.is(Type::list) || value.is(Type::dict) ||
                            value.is_set() || value.is(Type::range);
  return is_container && depth < kDeepest &&
         std::ranges::all_of(
             store.items(value), [&](Value item) { return is_plain_data(store, item, depth + 1); });
}

}  // namespace

PointsTo::PointsTo(const Node& module, const Setting& setting)
    : module_(module), store_(setting.store), exceptions_(exception_bases(module)), node_(&module) {
  declare_module();
  for (const auto& [name, value] : setting.given) {
    const PlaceId variable = scope_->variables[name] = places_.add({Kinds::variable, name});
    const PlaceSet values =
        is_plain_data(store_, value) ? places_of(value) : PlaceSet{make(Kinds::foreign, {})};
    places_[variable].holds = values;
    built_at_top_.add(variable);
  }

  int passes = 0;
  do {
    scope_ = &scopes_.at(&module_);
    unknown_calls_.clear();
    run_block(module);
    for (const std::string& entry : setting.entries) {
      if (!globals().contains(entry)) continue;
      for (const PlaceId function : places_.of_kind(places_[globals().at(entry)].holds, Kinds::function))
        functions_.at(function).is_called = true;
    }
    run_functions(++passes);
  } while (places_.take_growth());
}

// Results travel from callees to callers and arguments the other way, so in any one order a chain of calls
// would take a pass for each link. Once the first passes have not been enough, the order alternates.
void PointsTo::run_functions(int pass) {
  constexpr int kUsualPasses = 8;
  const auto run_if_called = [&](const auto& entry) {
    if (entry.second.is_called) run_function(entry.first);
  };
  if (pass > kUsualPasses && pass % 2 == 1) {
    const std::vector<PlaceId> ids = keys_of(functions_);
    for (const PlaceId id : ids | std::views::reverse) run_if_called(*functions_.find(id));
  } else {
    std::ranges::for_each(functions_, run_if_called);
  }
}

void PointsTo::declare_module() {
  ScopeNames names(module_);
  names.assigned.merge(declared_globals(module_));
  for (const auto& [name, source] : names.imports.names) names.assigned.insert(name);
  starred_modules_ = names.imports.starred_modules;
  scope_ = &open_scope(module_, Scope::Kind::module, names.assigned);
}

// All the containers of one type in the parameters share a place.
PlaceSet PointsTo::places_of(Value given) {
  if (given.is(Type::linear)) return {kInteger};
  if (given.is(Type::boolean)) return {kBoolean};
  if (given.is_number()) return {given.is_integer() ? kInteger : kNumber};
  if (!given.is_object()) return {given.is(Type::string) ? kText : kNone};

  PlaceSet items;
  for (const Value item : store_.items(given)) items.add(places_of(item));
  return {make(given.is_on_heap() ? Kinds::container : Kinds::tuple, items)};
}

const NodeSummary* PointsTo::step(const Node& node) const {
  const auto entry = steps_.find(&node);
  return entry == steps_.end() ? nullptr : &entry->second;
}

std::optional<PlaceId> PointsTo::called(const Node& function) const {
  const auto entry = function_places_.find(&function);
  const bool is_called = entry != function_places_.end() && functions_.at(entry->second).is_called;
  return is_called ? std::optional(entry->second) : std::nullopt;
}

std::optional<PlaceId> PointsTo::variable_of(const Node& name) const {
  const auto entry = variables_.find(&name);
  return entry == variables_.end() ? std::nullopt : std::optional(entry->second);
}

PointsTo::Scope& PointsTo::open_scope(const Node& node, Scope::Kind kind, const Names& names) {
  const auto [entry, is_new] = scopes_.try_emplace(&node, Scope{kind, scope_});
  Scope& scope = entry->second;
  if (!is_new) return scope;

  scope.has_only_targets = node.is(Kind::comprehension);
  if (scope_ != nullptr) scope.function = scope_->function;
  for (const std::string& name : names) scope.variables[name] = places_.add({Kinds::variable, name});
  return scope;
}

// A function keeps alive the variables that it takes from the functions around it.
std::optional<PlaceId> PointsTo::look_up(std::string_view name, const Scope*& owner) {
  std::vector<PlaceId> crossed;
  bool is_global = false;
  for (owner = scope_; owner != nullptr; owner = owner->parent) {
    is_global |= owner->globals.contains(name);
    const bool is_seen =
        owner->kind == Scope::Kind::module ||
        (!is_global && (owner->kind != Scope::Kind::class_body || owner == scope_ || name == "__class__"));
    if (const auto entry = owner->variables.find(name); is_seen && entry != owner->variables.end()) {
      for (const PlaceId function : owner->parent != nullptr ? crossed : std::vector<PlaceId>()) {
        places_.grow(places_[function].uses, {entry->second});
        captured_.add(entry->second);
      }
      return entry->second;
    }
    if (owner->kind == Scope::Kind::function) crossed.push_back(*owner->function);
  }
  return std::nullopt;
}

PlaceSet PointsTo::load(const Node& name) {
  if (const std::optional<std::string> member = library_node_name(name.text)) return library(*member);

  const Scope* owner = nullptr;
  const std::optional<PlaceId> variable = look_up(name.text, owner);
  if (!variable) return unassigned(name.text);

  variables_[&name] = *variable;
  note_variable(*variable, *owner, &Effect::reads);
  const bool is_bound =
      std::find(bound_.rbegin(), bound_.rend(), *variable) != bound_.rend() ||
      (owner->has_only_targets && owner != scope_) || name.text == "__class__" ||
      (built_at_top_.contains(*variable) && ((scope_->function && !has_handlers_) || name.text[0] == '<'));
  raises_unless(is_bound && !deleted_.contains(*variable));

  // Until a class's body or the top level assigns to a name, it means what it does further out.
  PlaceSet values = places_[*variable].holds;
  if (owner->kind == Scope::Kind::class_body && !is_bound) {
    const Scoped outside(scope_, scope_->parent);
    values.add(load(name));
  }
  if (owner->kind == Scope::Kind::module && !is_bound && traits_of("builtins." + name.text) != nullptr)
    values.add(unassigned(name.text));
  return values;
}

// What a name means that is no variable.
PlaceSet PointsTo::unassigned(const std::string& name) {
  for (auto module = starred_modules_.rbegin(); module != starred_modules_.rend(); ++module) {
    if (is_offered_by(*module, name)) return library(*module + "." + name);
  }
  raises_unless(traits_of("builtins." + name) != nullptr || exceptions_.contains(name));
  return library("builtins." + name);
}

void PointsTo::bind(const std::string& name, const PlaceSet& values) {
  const Scope* owner = nullptr;
  const std::optional<PlaceId> variable = look_up(name, owner);
  if (!variable) return;

  if (node_->is(Kind::name)) variables_[node_] = *variable;
  places_.grow(places_[*variable].holds, values);
  note_variable(*variable, *owner, &Effect::writes);
  bound_.push_back(*variable);

  const bool is_only_assigner = assigners_.try_emplace(*variable, node_).first->second == node_;
  if (!is_only_assigner || loops_around_ > 0 || owner->function != scope_->function) unsteady_.add(*variable);
}

// Each call has variables of its own, so what it does with them is no part of what calling it does. Those of
// a generator outlast a step. Nothing around a comprehension can see that it sets its targets.
void PointsTo::note_variable(PlaceId variable, const Scope& owner, PlaceSet Effect::* access) {
  const bool is_own = owner.function == scope_->function;
  if (is_own && owner.has_only_targets && access == &Effect::writes) return;

  (steps_[node_].effect.*access).add(variable);
  if (!scope_->function) return;
  const bool is_seen_later = functions_.at(*scope_->function).is_generator && captured_.contains(variable);
  if (!is_own || is_seen_later) (places_[*scope_->function].body.*access).add(variable);
}

void PointsTo::note(const Effect& effect) {
  steps_[node_].effect.add(effect);
  if (scope_->function) places_[*scope_->function].body.add(effect);
  for (const PlaceId later : deferred_) places_[later].body.add(effect);
}

// With a defaultdict go its keys, and with a view its dict.
void PointsTo::read(const PlaceSet& values) {
  PlaceSet objects = values.where(std::not_fn(is_atom));
  for (const PlaceId view : places_.of_kind(values, Kinds::iterator))
    objects.add(places_.of_kind(places_[view].uses, Kinds::container));
  for (const PlaceId container : places_.of_kind(objects, Kinds::container)) {
    for (const auto& [name, keys] : places_[container].fields) objects.add(keys);
  }
  if (!objects.empty()) note({.reads = std::move(objects)});
}

void PointsTo::write(PlaceId place, const PlaceSet& values) {
  places_.grow(places_[place].holds, values);
  note({.flags = places_[place].name == kNamespace ? uint16_t{Effect::rewires} : uint16_t{0},
        .writes = {place}});
  unsteady_.add(place);
}

PlaceId PointsTo::make(Kinds kind, const PlaceSet& items, std::string_view role) {
  const PlaceId place = places_.made_by(node_, kind, role);
  places_.grow(places_[place].holds, items);
  return place;
}

}  // namespace statesum::analysis
