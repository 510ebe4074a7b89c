// The functions of the library that have rules of their own, most of which deal in types and attributes.
#include <algorithm>

#include "program/analysis/points_to.h"

namespace statesum::analysis {

PlaceSet PointsTo::apply_own_rule(const Traits& traits, const std::string& name, const Arguments& arguments) {
  using enum Traits::Result;
  const PlaceSet given = arguments.all();
  switch (traits.result) {
    case type_test:
      flag(Effect::raises);
      touch(arguments.rest().where([&](PlaceId id) { return is_foreign(id); }), Methods::reading, given);
      return {kBoolean};
    case type:
      return arguments.positional.size() == 1 && arguments.rest().empty() ? types_of(given)
                                                                          : call_unknown(given);
    case parent: {
      if (arguments.positional.size() != 2 ||
          std::ranges::any_of(given, [&](PlaceId id) { return is_foreign(id); }))
        return call_unknown(given);
      const PlaceId proxy = make(Kinds::method, arguments.rest(), kParent);
      places_.grow(places_[proxy].uses, arguments.first());
      return {proxy};
    }
    case has_attribute:
      named_attribute(name, arguments.first());
      return {kBoolean};
    case sets_attribute:
      set_named_attribute(name, arguments);
      return {kNone};
    case operation:
      flag(Effect::raises);
      if (given.contains(kText)) look_up_in(given);
      return operate("+", given, given) | operate("/", given, given) | operate("*", given, given) |
             inspect(given, Methods::reading, given) | PlaceSet{kBoolean};
    case Traits::Result::attribute:
    case indexed:
    case getter:
      return apply_getter(traits, name, arguments);
    case enumeration:
    case tuple_class:
      return make_class(traits, name, arguments);
    case data_class:
      return make_data_class(name, arguments);
    case field:
      return make_field(arguments);
    case replaced:
      return replace_fields(arguments);
    case exposed:
      flag(Effect::raises);
      inspect(given, Methods::reading);
      return make_nest(traits, {},
                       with_fields(given) | call(callables(arguments.rest()), {{make_nest(traits, {}, {})}}));
    case parser:
      return configure_parser(traits, arguments);
    case options:
      return parse_options(traits, name, arguments);
    default:
      return call_unknown(given);
  }
}

// A container may be of any kind.
PlaceSet PointsTo::types_of(const PlaceSet& values) {
  PlaceSet types;
  const auto add = [&](std::string_view names) {
    for (const std::string_view name : words_of(names)) types.add(library(std::string(name)));
  };
  for (const PlaceId id : values) {
    const Kinds kind = places_[id].kind;
    if (kind == Kinds::instance) {
      types.add(classes_of(id));
    } else if (is_atom(id)) {
      add("builtins.bool builtins.int builtins.float builtins.str builtins.object");
    } else if (kind == Kinds::container || kind == Kinds::tuple) {
      add("builtins.list builtins.tuple builtins.range builtins.set builtins.dict collections.defaultdict");
    } else {
      types.add(make(Kinds::foreign, {id}));
    }
  }
  return types;
}

// The name of the attribute, where the call that is being followed is one of the function and spells it out.
std::optional<std::string> PointsTo::written_name(const std::string& function) const {
  const Node& node = *node_;
  if (!node.is(Kind::call) || node.children.size() < 3 || node[1].is(Kind::starred) ||
      !node[2].is(Kind::string) || step(node[0]) == nullptr)
    return std::nullopt;
  const auto is_it = [&](PlaceId id) { return places_[id].name == function; };
  return std::ranges::all_of(step(node[0])->values, is_it) ? std::optional(node[2].text) : std::nullopt;
}

Names PointsTo::attribute_names(PlaceId owner) const {
  Names names = {std::string(kAnyField)};
  for (const PlaceId holder : lineage_of(owner) | PlaceSet{owner}) {
    for (const auto& [name, field] : places_[holder].fields) {
      if (!is_special(name) || is_defined(classes_of(owner), name)) names.insert(name);
    }
  }
  return names;
}

PlaceSet PointsTo::named_attribute(const std::string& function, const PlaceSet& owners) {
  if (std::ranges::any_of(owners, [&](PlaceId id) { return !classes_of(id).empty(); })) note_handler();
  if (const std::optional<std::string> name = written_name(function)) return attribute(owners, *name);

  flag(Effect::raises);
  PlaceSet found;
  PlaceSet others = owners;
  for (const PlaceId owner : owners.where([&](PlaceId id) { return !classes_of(id).empty(); })) {
    for (const std::string& name : attribute_names(owner)) found.add(attribute({owner}, name));
    others.remove(places_.of_kind(with_plain(owner), Kinds::tuple) | PlaceSet{owner});
  }
  // A pattern names only the fields of the model's classes.
  if (!others.empty() && !function.starts_with("patterns.")) found.add(make(Kinds::foreign, others));
  return found;
}

void PointsTo::set_named_attribute(const std::string& function, const Arguments& arguments) {
  const PlaceSet owners = arguments.first();
  const PlaceSet values = arguments.positional.size() > 2 ? arguments.positional[2] : arguments.loose;
  if (const std::optional<std::string> name = written_name(function))
    return set_attribute(owners, *name, values);

  flag(Effect::raises);
  for (const PlaceId owner : owners) {
    if (places_[owner].kind == Kinds::library) flag(Effect::rewires);
    if (places_[owner].kind != Kinds::instance) {
      call_unknown(values | PlaceSet{owner});
      continue;
    }
    write(places_.field(owner, kAnyField), values);
    for (const std::string& name : attribute_names(owner)) run_setters(owner, name, values);
  }
}

// A getter is a method whose receiver is what it was made of.
PlaceSet PointsTo::apply_getter(const Traits& traits, const std::string& name, const Arguments& arguments) {
  if (traits.result == Traits::Result::getter) {
    const PlaceId getter = make(Kinds::method, arguments.all(), name + ".__call__");
    places_[getter].traits = traits_of(places_[getter].name);
    return {getter};
  }
  if (!name.ends_with(".__call__")) {
    const PlaceSet fallback = arguments.positional.size() > 2 ? arguments.positional[2] : arguments.loose;
    return named_attribute(name, arguments.first()) |
           (traits.has(Traits::may_give_first) ? arguments.first() : fallback);
  }

  // It gives a tuple if it has several names, and a dotted name leads further.
  const PlaceId several = make(Kinds::tuple, {}, name);
  const PlaceSet found =
      traits.result == Traits::Result::indexed
          ? get_item(arguments.rest(), arguments.first(), false)
          : named_attribute(name,
                            arguments.rest() | places_.of_kind(places_[several].holds, Kinds::instance));
  places_.grow(places_[several].holds, found);
  return found | PlaceSet{several};
}

// A group of arguments and a subparser stand for the parser itself.
PlaceSet PointsTo::configure_parser(const Traits& traits, const Arguments& arguments) {
  flag(Effect::is_opaque);
  const PlaceSet kept = contents(traits.has(Traits::changes_first) ? arguments.rest() : arguments.all());
  read(kept);
  if (traits.has(Traits::changes_first)) {
    for (const PlaceId parser : arguments.first()) write(parser, kept);
    return arguments.first();
  }
  const PlaceId parser = make(Kinds::inert, kept);
  places_[parser].traits = &traits;
  return {parser};
}

PlaceSet PointsTo::parse_options(const Traits& traits, const std::string& name, const Arguments& arguments) {
  flag(Effect::is_opaque);
  const PlaceSet kept =
      places_.reach(arguments.first(), [&](PlaceId id) { return places_[id].kind == Kinds::inert; });
  read(kept | contents(arguments.rest() | library("sys.argv")));

  // What `int` and `float` raise is the parser's to report.
  const auto is_own = [&](PlaceId id) {
    return places_[id].kind != Kinds::library || !places_[id].name.starts_with("builtins.");
  };
  PlaceSet values = kept.where([&](PlaceId id) { return !is_inert(id); }) |
                    call(callables(kept).where(is_own), {{{kText}}});
  values.add({kBoolean, kInteger, kText, kNone});
  if (std::ranges::any_of(kept, [&](PlaceId id) {
        return !is_own(id) && !is_one_of(places_[id].name, {"builtins.int", "builtins.str"});
      }))
    values.add(kNumber);
  const PlaceId list = make(Kinds::container, values);
  places_.grow(places_[list].holds, {list});

  const PlaceId found = make(Kinds::inert, values | PlaceSet{list});
  places_[found].traits = &traits;
  return {name.starts_with(".parse_known_args") ? make(Kinds::tuple, {found, list}) : found};
}

}  // namespace statesum::analysis
