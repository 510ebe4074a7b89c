// Classes, what they inherit, and how their members are bound.
#include <algorithm>

#include <fmt/format.h>
#include "program/analysis/points_to.h"

namespace statesum::analysis {
namespace {

// With one of these, even reading an attribute or making an instance may run any of the class's code.
bool is_hook(std::string_view name) {
  return has_word(
      "__new__ __getattr__ __getattribute__ __setattr__ __delattr__ __del__ __get__ __set__ __set_name__ "
      "__class_getitem__ _missing_ _generate_next_value_",
      name);
}

Names surely_defined(const Node& body) {
  Names names;
  for (const Node& statement : body.children) {
    if (opens_scope(statement)) names.insert(statement.text);
    if (statement.is(Kind::assign) && statement[0].is(Kind::name)) names.insert(statement[0].text);
  }
  const auto is_deletion = [](const Node& statement) {
    return statement.is(Kind::del) || statement.is(Kind::handler);
  };
  return scope_has(body, is_deletion) ? Names() : names;
}

}  // namespace

// A class that statesum cannot run is a foreign object, which shares its methods and its bases.
PlaceSet PointsTo::define_class(const Node& definition) {
  PlaceSet bases;
  for (const Node& base : definition[0].children) bases.add(evaluate(base));
  const PlaceId id = places_.made_by(&definition, Kinds::user_class);
  const bool has_known_bases = take_bases(id, bases) || exceptions_.contains(definition.text);
  run_class_body(definition, id);

  // These run code where no call is written: whenever an instance is dropped, or as the class is made.
  const auto defines = [&](PlaceId each, const char* name) {
    return ScopeNames((*places_[each].node)[1]).assigned.contains(name);
  };
  const auto has_options = [&](const Node& base) {
    const PlaceSet values = base.is(Kind::keyword) ? step(base)->values : PlaceSet();
    return std::ranges::any_of(values, [&](PlaceId each) { return places_[each].name != "abc.ABCMeta"; });
  };
  const bool has_metaclass = std::ranges::any_of(definition[0].children, has_options);
  if (defines(id, "__del__")) flag(Effect::rewires);
  for (const PlaceId base : places_.of_kind(places_.reach(bases), Kinds::user_class)) {
    if (has_metaclass ||
        (places_[base].node->is(Kind::class_definition) && defines(base, "__init_subclass__")))
      call_unknown(bases | PlaceSet{id});
  }

  const Names names = ScopeNames(definition[1]).assigned;
  const bool is_plain = has_known_bases && !has_metaclass && std::ranges::none_of(names, is_hook);
  return {is_plain ? id : make(Kinds::foreign, bases | PlaceSet{id}, "class")};
}

// Gives whether all that they hand down is known.
bool PointsTo::take_bases(PlaceId id, const PlaceSet& bases) {
  Class& info = classes_[id];
  places_.grow(info.bases, places_.of_kind(bases, Kinds::user_class));
  places_.grow(places_[id].uses, info.bases);
  bool are_known = true;
  for (const PlaceId base : bases) {
    const Place& place = places_[base];
    if (place.kind == Kinds::user_class) {
      places_.grow(info.plain, classes_.at(base).plain);
      continue;
    }
    const auto result = place.kind == Kinds::library && place.traits != nullptr ? place.traits->result
                                                                                : Traits::Result::foreign;
    if (result == Traits::Result::enumeration) mark_class(id, Class::enumeration);
    if (result == Traits::Result::tuple_class) mark_class(id, Class::tuple);
    if (is_one_of(place.name, {"builtins.int", "enum.IntEnum"})) places_.grow(info.plain, {kInteger});
    if (is_one_of(place.name, {"builtins.str", "enum.StrEnum"})) places_.grow(info.plain, {kText});
    are_known &= (result >= Traits::Result::base && result <= Traits::Result::tuple_class) ||
                 is_one_of(place.name, {"builtins.object", "builtins.int", "builtins.str"});
  }
  return are_known && (info.plain.empty() || has_trait(id, Class::enumeration));
}

void PointsTo::run_class_body(const Node& definition, PlaceId id) {
  const ScopeNames names(definition[1]);
  Scope& scope = open_scope(definition, Scope::Kind::class_body, {"__class__"});
  scope.globals = names.globals;
  places_.grow(places_[scope.variables.at("__class__")].holds, {id});
  for (const std::string& name : names.assigned) scope.variables[name] = places_.field(id, name);
  scope_ = &scope;
  run_block(definition[1]);
  scope_ = scope.parent;

  Class& info = classes_.at(id);
  info.certain = surely_defined(definition[1]);
  info.fields = annotated_names(definition[1]);
  for (const Annotated& field : info.fields) {
    if (field.marker == "ClassVar") continue;
    info.certain.erase(field.name);
    if ((info.traits & Class::tuple) != 0)
      places_.grow(places_[id].holds, PlaceSet(places_[places_.field(id, field.name)].holds));
  }
  if (!has_trait(id, Class::enumeration)) return;

  PlaceSet values;
  for (const std::string& name : names.assigned) {
    if (is_special(name)) continue;
    info.members.insert(name);
    values.add(places_[places_.field(id, name)].holds);
  }
  define_members(id, values.where([&](PlaceId each) {
    return places_[each].kind < Kinds::function || places_[each].kind > Kinds::property;
  }));
}

void PointsTo::mark_class(PlaceId id, uint8_t traits) {
  uint8_t& own = classes_[id].traits;
  if (std::exchange(own, own | traits) != own) places_.note_growth();
}

PlaceSet PointsTo::classes_of(PlaceId owner) const {
  if (places_[owner].kind == Kinds::user_class) return {owner};
  return places_[owner].kind == Kinds::instance ? places_.of_kind(places_[owner].uses, Kinds::user_class)
                                                : PlaceSet();
}

// The class of an instance, or a class itself, and all its ancestors.
PlaceSet PointsTo::lineage_of(PlaceId owner) const {
  return closure(classes_of(owner), [&](PlaceId each, const auto& add) { add(classes_.at(each).bases); });
}

bool PointsTo::has_trait(PlaceId owner, uint8_t traits) const {
  return std::ranges::any_of(lineage_of(owner),
                             [&](PlaceId each) { return (classes_.at(each).traits & traits) != 0; });
}

// The classes in which a search from these may find the name. A class comes before all its ancestors in any
// order of resolution, so the search stops at one that surely has it.
PlaceSet PointsTo::definers(const PlaceSet& classes, const std::string& name) const {
  return closure(classes, [&](PlaceId each, const auto& add) {
    const Class& info = classes_.at(each);
    if (!info.certain.contains(name) || deleted_members_.contains(name)) add(info.bases);
  });
}

// Whether the model's own code gives one of them, or an ancestor, that member.
bool PointsTo::is_defined(const PlaceSet& classes, const std::string& name) const {
  return std::ranges::any_of(definers(classes, name),
                             [&](PlaceId each) { return classes_.at(each).certain.contains(name); });
}

PlaceSet PointsTo::with_plain(PlaceId instance) const {
  return places_[instance].kind == Kinds::instance ? places_[instance].holds | PlaceSet{instance}
                                                   : PlaceSet{instance};
}

// What the class of an instance has under that name, or a class itself.
PlaceSet PointsTo::member_of_class(PlaceId owner, const std::string& name) {
  return bind_members(owner, name, definers(classes_of(owner), name));
}

// With several bases, the next class may be any other ancestor of the receiver.
PlaceSet PointsTo::member_of_parent(PlaceId parent, const std::string& name) {
  const PlaceSet children = places_.of_kind(places_[parent].uses, Kinds::user_class);
  PlaceSet bases;
  for (const PlaceId child : children) bases.add(classes_.at(child).bases);
  flag(Effect::raises);

  PlaceSet found;
  for (const PlaceId receiver : PlaceSet(places_[parent].holds)) {
    if (classes_of(receiver).empty()) {
      found.add(attribute({receiver}, name));
      continue;
    }
    PlaceSet classes = lineage_of(receiver);
    if (std::ranges::none_of(classes, [&](PlaceId each) { return classes_.at(each).bases.size() > 1; })) {
      classes = definers(bases, name);
    } else if (children.size() == 1) {
      classes.remove(children);
    }
    found.add(bind_members(receiver, name, classes) |
              bind_members(receiver, std::string(kAnyField), classes) | attribute_of_record(receiver, name));
    if (is_special(name) && name != "__init__" && !is_defined(bases, name))
      found.add(make(Kinds::foreign, {receiver}));
  }
  return found;
}

PlaceSet PointsTo::bind_members(PlaceId owner, const std::string& name, const PlaceSet& classes) {
  PlaceSet found;
  for (const PlaceId user_class : classes) {
    const PlaceId field = places_.field(user_class, name);
    read({field});
    const bool may_be_member = classes_.at(user_class).members.contains(name);
    for (const PlaceId member : PlaceSet(places_[field].holds)) {
      const Kinds kind = places_[member].kind;
      if (may_be_member && (kind < Kinds::function || kind > Kinds::property)) {
        found.add(members_of(user_class));
        if (!name.starts_with('_') && kind < Kinds::function) continue;
      }
      found.add(bind_member(owner, name, member));
    }
  }
  return found;
}

// A function comes bound to an instance. A wrapper that is not Python's own may be given the instance or the
// class.
PlaceSet PointsTo::bind_member(PlaceId owner, const std::string& name, PlaceId member) {
  const Place& place = places_[member];
  const bool is_instance = places_[owner].kind == Kinds::instance;
  const auto bound = [&](const PlaceSet& functions, const PlaceSet& receivers) {
    const PlaceId method = make(Kinds::method, receivers, fmt::format("{} by {}", name, member));
    places_.grow(places_[method].uses, functions);
    return PlaceSet{method};
  };

  if (place.kind == Kinds::property && is_instance) {
    flag(Effect::runs_methods);
    const PlaceSet results = call(PlaceSet(place.uses), {{with_plain(owner)}});
    if (place.traits->has(Traits::caches)) write(places_.field(owner, name), results);
    return results;
  }
  if ((place.kind == Kinds::function || place.kind == Kinds::initializer) && is_instance)
    return bound({member}, with_plain(owner));
  if (place.kind != Kinds::wrapper && place.kind != Kinds::foreign) return {member};
  if (place.name == kFactory) return {};
  if (place.name == "builtins.staticmethod") return place.uses;
  if (place.name == "builtins.classmethod") return bound(PlaceSet(place.uses), classes_of(owner));

  const PlaceSet results = place.kind == Kinds::foreign ? use_foreign(member, {owner}) : PlaceSet();
  const PlaceId wrapper = places_.made_by(node_, Kinds::wrapper, name);
  places_.grow(places_[wrapper].uses, with_plain(owner) | classes_of(owner) | PlaceSet{member});
  return results | PlaceSet{wrapper, member};
}

// `maker` is `property`, or a method of one, such as ".setter".
void PointsTo::set_accessors(PlaceId property, const std::string& maker, const Arguments& arguments) {
  Place& place = places_[property];
  if (!maker.starts_with('.')) {
    places_.grow(place.uses, arguments.first());
    places_.grow(place.holds, callables(arguments.rest()));
    for (const auto& [name, values] : arguments.named)
      places_.grow(place.uses, name == "fget" ? values : PlaceSet());
    return;
  }
  for (const PlaceId earlier : places_.of_kind(arguments.first(), Kinds::property)) {
    places_.grow(place.uses, PlaceSet(places_[earlier].uses));
    places_.grow(place.holds, PlaceSet(places_[earlier].holds));
  }
  places_.grow(maker == ".getter" ? place.uses : place.holds, arguments.rest());
}

// An exception keeps its arguments.
PlaceSet PointsTo::construct(PlaceId user_class, const Arguments& arguments) {
  flag(Effect::raises);
  if (has_trait(user_class, Class::enumeration)) {
    inspect(arguments.all(), Methods::reading);
    return members_of(user_class);
  }

  const PlaceId instance = places_.made_by(node_, Kinds::instance, std::to_string(user_class));
  places_.grow(places_[instance].uses, {user_class});
  if (has_trait(user_class, Class::tuple)) fill_tuple(instance, arguments.all());
  call(member_of_class(instance, "__init__") | member_of_class(instance, "*"), arguments);
  if (exceptions_.contains(places_[user_class].node->text))
    places_.grow(places_[places_.field(instance, "args")].holds, {make(Kinds::tuple, arguments.all())});
  return with_plain(instance);
}

}  // namespace statesum::analysis
