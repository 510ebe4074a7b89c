// Enumerations, named tuples and data classes, whose methods the library writes.
#include <algorithm>

#include "program/analysis/points_to.h"

namespace statesum::analysis {

// One place stands for all of them.
PlaceSet PointsTo::members_of(PlaceId enumeration) {
  const PlaceId member = places_.made_by(places_[enumeration].node, Kinds::instance, "member");
  places_.grow(places_[member].uses, {enumeration});
  places_.grow(places_[member].holds, classes_.at(enumeration).plain);
  places_.grow(places_[enumeration].holds, {member});
  return with_plain(member);
}

void PointsTo::define_members(PlaceId enumeration, const PlaceSet& values) {
  const PlaceId member = *places_.of_kind(members_of(enumeration), Kinds::instance).begin();
  for (const char* name : {"value", "_value_"})
    places_.grow(places_[places_.field(member, name)].holds, values | classes_.at(enumeration).plain);
  for (const char* name : {"name", "_name_"})
    places_.grow(places_[places_.field(member, name)].holds, {kText});
  call(member_of_class(member, "__init__"), {.loose = contents(values)});
  // `__init__` may give a member another value.
  places_.grow(places_[places_.field(member, "value")].holds,
               PlaceSet(places_[places_.field(member, "_value_")].holds));
}

// By a call such as `namedtuple("Point", "x y")`. A class of tuples holds their defaults.
PlaceSet PointsTo::make_class(const Traits& traits, const std::string& name, const Arguments& arguments) {
  if (arguments.has_named("type")) return call_unknown(arguments.all());
  flag(Effect::raises);
  const PlaceSet parts =
      contents(arguments.rest() | items_of(arguments.rest())) | inspect(arguments.rest(), Methods::reading);
  const PlaceId id = places_.made_by(node_, Kinds::user_class, name);
  take_bases(id, library(name));
  if (traits.result == Traits::Result::enumeration) {
    mark_class(id, Class::has_any_member);
    define_members(id, parts | PlaceSet{kInteger});
  } else if (arguments.has_named("defaults") || !arguments.loose.empty()) {
    places_.grow(places_[id].holds, parts);
  }
  return {id};
}

void PointsTo::fill_tuple(PlaceId instance, const PlaceSet& values) {
  PlaceSet items = values;
  for (const PlaceId user_class : lineage_of(instance)) items.add(places_[user_class].holds);
  places_.grow(places_[instance].holds, {make(Kinds::tuple, items, "fields")});
}

// What the library adds to the attributes of an instance or a class.
PlaceSet PointsTo::attribute_of_record(PlaceId owner, const std::string& name) {
  const PlaceSet classes = classes_of(owner);
  if (has_trait(owner, Class::enumeration)) {
    PlaceSet members;
    for (const PlaceId each : classes) members.add(members_of(each));
    if (name == "__members__") return {make(Kinds::container, members | PlaceSet{kText})};
    if (name.starts_with('_') && !is_special(name) && name != "_value_" && name != "_name_" &&
        !is_defined(classes, name))
      return {make(Kinds::foreign, {owner})};
    return has_trait(owner, Class::has_any_member) && !is_one_of(name, {"name", "value"}) ? members
                                                                                          : PlaceSet();
  }
  if (!has_trait(owner, Class::tuple) || is_defined(classes, name)) return {};

  PlaceSet items;
  for (const PlaceId tuple : places_.of_kind(with_plain(owner), Kinds::tuple))
    items.add(places_[tuple].holds);
  if (name == "_fields") return {make(Kinds::tuple, {kText})};
  if (name == "_make" || name == "_field_defaults") return {make(Kinds::foreign, {owner})};
  if (name != "_replace") return items;
  const PlaceId method = make(Kinds::method, items, name);
  places_.grow(places_[method].uses, classes);
  return {method};
}

// Without a class, it is the decorator itself.
PlaceSet PointsTo::make_data_class(const std::string& name, const Arguments& arguments) {
  flag(Effect::raises);
  if (arguments.has_named("kw_only") && !std::exchange(has_irregular_fields_, true)) places_.note_growth();
  if (arguments.positional.empty()) return library(name) | arguments.loose;

  for (const PlaceId user_class : places_.of_kind(arguments.first(), Kinds::user_class)) {
    mark_class(user_class, Class::data);
    if (classes_.at(user_class).certain.contains("__init__")) continue;
    const PlaceId initializer = places_.made_by(places_[user_class].node, Kinds::initializer);
    places_.grow(places_[initializer].uses, {user_class});
    write(places_.field(user_class, "__init__"), {initializer});
  }
  return arguments.first();
}

PlaceSet PointsTo::make_field(const Arguments& arguments) {
  flag(Effect::raises);
  const bool is_irregular =
      arguments.has_named("kw_only") || arguments.has_named("init") || !arguments.loose.empty();
  if (is_irregular && !std::exchange(has_irregular_fields_, true)) places_.note_growth();

  const PlaceId factory = places_.made_by(node_, Kinds::wrapper, kFactory);
  places_.grow(places_[factory].uses, arguments.loose);
  PlaceSet defaults = arguments.loose;
  for (const auto& [name, values] : arguments.named) {
    if (name == "default") defaults.add(values);
    if (name == "default_factory") places_.grow(places_[factory].uses, values);
  }
  return defaults | PlaceSet{factory};
}

// Gives whether the initializer takes them by position, in this order.
bool PointsTo::list_fields(PlaceId user_class, std::vector<std::string>& names) const {
  PlaceSet rest = lineage_of(user_class);
  bool is_in_order = !has_irregular_fields_;
  while (!rest.empty()) {
    const auto is_oldest = [&](PlaceId each) { return !classes_.at(each).bases.meets(rest); };
    const auto oldest = std::ranges::find_if(rest, is_oldest);
    const PlaceId next = oldest != rest.end() ? *oldest : *rest.begin();
    const Class& info = classes_.at(next);
    is_in_order &= oldest != rest.end() && info.bases.size() <= 1;
    for (const Annotated& field : (info.traits & Class::data) != 0 ? info.fields : std::vector<Annotated>()) {
      const bool is_new = std::ranges::count(names, field.name) == 0;
      is_in_order &= field.marker != "KW_ONLY" && (is_new || field.marker != "ClassVar");
      if (is_new && field.marker != "ClassVar") names.push_back(field.name);
    }
    rest.remove({next});
  }
  return is_in_order;
}

void PointsTo::initialize(PlaceId user_class, const Arguments& arguments) {
  const PlaceSet instances = places_.of_kind(arguments.first(), Kinds::instance);
  std::vector<std::string> names;
  const bool is_in_order = list_fields(user_class, names);
  PlaceSet passed_on;
  for (size_t index = 0; index < names.size(); ++index) {
    PlaceSet values = is_in_order ? arguments.loose : arguments.rest();
    if (index + 1 < arguments.positional.size()) values.add(arguments.positional[index + 1]);
    for (const auto& [name, given] : arguments.named) values.add(name == names[index] ? given : PlaceSet());
    for (const PlaceId each : lineage_of(user_class)) {
      const PlaceId field = places_.field(each, names[index]);
      read({field});
      for (const PlaceId fallback : PlaceSet(places_[field].holds))
        values.add(places_[fallback].name == kFactory ? call(PlaceSet(places_[fallback].uses), {})
                                                      : PlaceSet{fallback});
    }
    set_attribute(instances, names[index], values);
    passed_on.add(values);
  }

  for (const PlaceId instance : instances)
    call(member_of_class(instance, "__post_init__"), {.loose = passed_on});
}

PlaceSet PointsTo::replace_fields(const Arguments& arguments) {
  PlaceSet results;
  for (const PlaceId original : arguments.first()) {
    if (places_[original].kind != Kinds::instance) {
      if (is_foreign(original)) results.add(call_unknown(arguments.all()));
      continue;
    }
    Arguments changes = {.named = arguments.named, .loose = arguments.loose};
    for (const PlaceId user_class : classes_of(original)) {
      std::vector<std::string> names;
      list_fields(user_class, names);
      for (const std::string& name : names) changes.named.emplace_back(name, attribute({original}, name));
      results.add(construct(user_class, changes));
    }
  }
  flag(Effect::raises);
  return results;
}

// Their contents, and the fields that comparing them or making text of them reads.
PlaceSet PointsTo::with_fields(PlaceSet values) {
  values = contents(values);
  for (PlaceSet done; true;) {
    PlaceSet fresh = places_.of_kind(values, Kinds::instance);
    fresh.remove(done);
    if (fresh.empty()) return values;
    done.add(fresh);
    for (const PlaceId instance : fresh) {
      std::vector<std::string> names;
      for (const PlaceId user_class : classes_of(instance)) list_fields(user_class, names);
      if (has_trait(instance, Class::enumeration)) names.emplace_back("_value_");
      for (const std::string& name : names) values.add(contents(attribute({instance}, name)));
    }
  }
}

}  // namespace statesum::analysis
