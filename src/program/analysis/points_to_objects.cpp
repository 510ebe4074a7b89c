// Looking into objects: their items, their attributes and their special methods.
#include <fmt/format.h>
#include "program/analysis/points_to.h"
#include "program/library/exports.h"

namespace statesum::analysis {
namespace {

bool is_part_of_making(std::string_view name) {
  return is_one_of(name, {"__init__", "__post_init__", "__slots__", "__match_args__"});
}

// Those that only an assignment, a call or `with` runs.
bool is_changing_method(std::string_view name) {
  return is_one_of(name, {"__setitem__", "__delitem__", "__call__", "__enter__", "__exit__", "__iadd__",
                          "__isub__", "__imul__", "__itruediv__", "__ifloordiv__", "__imod__", "__ipow__",
                          "__iand__", "__ior__", "__ixor__", "__ilshift__", "__irshift__", "__imatmul__"});
}

}  // namespace

// The values, and all that lies within those that are containers.
PlaceSet PointsTo::contents(const PlaceSet& values) const {
  const PlaceSet reached = places_.reach(
      values, [&](PlaceId id) { return places_[id].is_data() || places_[id].kind == Kinds::iterator; });
  return reached.where(
      [&](PlaceId id) { return places_[id].kind != Kinds::field && places_[id].kind != Kinds::variable; });
}

// For an operation that may look at any depth. Text is made of an iterator without running it.
PlaceSet PointsTo::inspect(const PlaceSet& values, Methods methods, const PlaceSet& others) {
  const PlaceSet inside = with_fields(values);
  const PlaceSet iterators = places_.of_kind(inside, Kinds::iterator);
  if (methods != Methods::text) items_of(iterators);
  return touch(inside, methods, others);
}

// For an operation that looks at the values themselves. Gives the results that are not the library's own.
PlaceSet PointsTo::touch(const PlaceSet& values, Methods methods, const PlaceSet& others) {
  read(values);
  PlaceSet results;
  for (const PlaceId id : values) {
    if (is_foreign(id) && methods != Methods::text) results.add(use_foreign(id, others));
    if (is_inert(id) && methods != Methods::text) results.add(use_inert(id, {}));
    if (places_[id].kind == Kinds::instance) results.add(run_special_methods(id, methods, values | others));
    if (places_[id].kind == Kinds::user_class && methods != Methods::text &&
        has_trait(id, Class::enumeration))
      results.add(members_of(id));
  }
  return results;
}

bool PointsTo::may_run(Methods methods, std::string_view name) {
  const bool is_about_items =
      has_word("__iter__ __next__ __reversed__ __getitem__ __len__ __contains__", name);
  switch (methods) {
    case Methods::truth:
      return is_one_of(name, {"__bool__", "__len__"});
    case Methods::text:
      return is_text_method(name);
    case Methods::comparing:
      return has_word("__eq__ __ne__ __lt__ __le__ __gt__ __ge__ __hash__", name);
    case Methods::looping:
      return is_one_of(name, {"__iter__", "__next__", "__getitem__", "__len__"});
    case Methods::indexing:
      return name == "__getitem__";
    case Methods::storing:
      return is_one_of(name, {"__setitem__", "__delitem__"});
    case Methods::context:
      return is_one_of(name, {"__enter__", "__exit__"});
    case Methods::arithmetic:
      return !is_about_items && !is_changing_method(name);
    case Methods::in_place:
      return name.starts_with("__i") && is_changing_method(name);
    case Methods::reading:
      return !is_changing_method(name);
    case Methods::all:
      break;
  }
  return !is_one_of(name, {"__call__", "__enter__", "__exit__"});
}

// What `__iter__` gives is taken to be read at once, so its items are among the results.
PlaceSet PointsTo::run_special_methods(PlaceId instance, Methods methods, const PlaceSet& arguments) {
  Names names = {std::string(kAnyField)};
  for (const PlaceId user_class : lineage_of(instance)) {
    for (const auto& [name, field] : places_[user_class].fields) {
      if (is_special(name) && !is_part_of_making(name) && may_run(methods, name)) names.insert(name);
    }
  }

  PlaceSet results;
  for (const std::string& name : names) {
    const PlaceSet found = member_of_class(instance, name);
    if (found.empty()) continue;
    const bool takes_nothing =
        (methods == Methods::text && name != "__format__") || is_one_of(name, {"__iter__", "__next__"});
    flag(Effect::runs_methods | Effect::raises);
    if (methods != Methods::indexing &&
        is_one_of(name, {"__iter__", "__reversed__", "__next__", "__getitem__"}))
      note_handler();
    const PlaceSet given =
        call(found, takes_nothing ? Arguments() : Arguments{.loose = arguments | PlaceSet{kInteger}});
    if (name != "__iter__" && name != "__reversed__") {
      results.add(given);
      continue;
    }
    results.add(items_of(given.where([&](PlaceId id) { return places_[id].kind != Kinds::instance; })));
    for (const PlaceId iterator : places_.of_kind(given, Kinds::instance)) {
      flag(Effect::loops);
      results.add(call(member_of_class(iterator, "__next__"), {}));
    }
  }
  return results;
}

// What a loop over them gives.
PlaceSet PointsTo::items_of(const PlaceSet& values) {
  const PlaceSet given = touch(values, Methods::looping);
  PlaceSet items = given;

  for (const PlaceId id : values) {
    const Place& place = places_[id];
    if (id == kText) items.add(kText);
    if (place.is_data() || place.kind == Kinds::iterator) items.add(PlaceSet(place.holds));
    if (place.kind == Kinds::array) items.add(id);
    if (place.kind == Kinds::iterator) {
      note({.reads = {id}, .callees = {id}});
      write(id);
      // Since it was made, a dict or a set that it goes through may have changed its size.
      raises_unless(place.node != nullptr && node_ != nullptr && node_->span.holds(place.node->span));
    }
    if (place.kind == Kinds::instance && !given.empty()) flag(Effect::loops);
    raises_unless(id == kText || place.kind == Kinds::container || place.kind == Kinds::tuple ||
                  place.kind == Kinds::iterator);
  }
  return items;
}

// A slice of an array is a view of it, and so is a row.
PlaceSet PointsTo::get_item(const PlaceSet& containers, const PlaceSet& index, bool is_slice) {
  flag(Effect::raises);
  inspect(index, Methods::reading);
  if (has_handlers_) places_.grow(raised_, index.where(std::not_fn(is_atom)));  // a KeyError holds its key

  const PlaceSet data = containers.where([&](PlaceId id) { return places_[id].is_data(); });
  PlaceSet others = containers;
  others.remove(data);
  PlaceSet items = touch(others, Methods::indexing, index);
  if (containers.contains(kText)) items.add(kText);
  // A generic class stays itself.
  items.add(others.where([&](PlaceId id) {
    return places_[id].traits != nullptr && places_[id].kind == Kinds::library &&
           places_[id].traits->result == Traits::Result::base;
  }));
  items.add(places_.of_kind(others, Kinds::user_class).where([&](PlaceId id) {
    return !has_trait(id, Class::enumeration);
  }));

  // Whether a defaultdict had the key before does not show in the item.
  note({.reads = data});
  for (const PlaceId id : data) {
    const bool is_array = places_[id].kind == Kinds::array;
    if (is_array) items.add(id);
    items.add(is_slice && !is_array ? PlaceSet{copy_of(id)} : places_[id].holds);
    if (places_[id].traits == nullptr) continue;

    note({.callees = {id}});
    places_.grow(places_[id].holds, index);
    const bool has_own_factory = std::ranges::any_of(callables(places_[id].uses), [&](PlaceId factory) {
      return places_[factory].kind != Kinds::library || places_[factory].traits == nullptr ||
             places_[factory].traits->has(Traits::draws);
    });
    write(has_own_factory ? id : places_.field(id, "keys"));
  }
  return items;
}

void PointsTo::set_item(const PlaceSet& containers, const PlaceSet& values) {
  flag(Effect::raises);
  touch(containers, Methods::storing, values);
  for (const PlaceId id : containers) {
    if (places_[id].kind == Kinds::array) inspect(values, Methods::reading);
    if (places_[id].is_changeable()) write(id, places_[id].kind == Kinds::array ? contents(values) : values);
  }
}

// A new container with the same items, and the same factory if it has one.
PlaceId PointsTo::copy_of(PlaceId container) {
  const Place& source = places_[container];
  const PlaceId copy =
      make(source.kind == Kinds::iterator ? Kinds::container : source.kind, PlaceSet(source.holds));
  if (source.kind == Kinds::container && source.traits != nullptr) {
    places_[copy].traits = source.traits;
    places_[copy].body.callees.add(PlaceSet{container}.where([&](PlaceId id) { return id != copy; }));
    places_.grow(places_[copy].uses, callables(source.uses));
    places_.field(copy, "keys");
  }
  return copy;
}

// A member that nothing is known of may not be there.
PlaceSet PointsTo::member_of_module(PlaceId module, const std::string& name) {
  const std::string& owner = places_[module].name;
  const std::string qualified = owner + "." + name;
  const bool is_listed = !may_export_anything(owner) && !is_inert(module);
  if (is_listed ? !is_exported(owner, name) : traits_of(qualified) == nullptr || is_inert(module))
    flag(is_listed && traits_of(qualified) == nullptr ? Effect::raises : Effect::is_opaque);
  return library(qualified);
}

PlaceSet PointsTo::attribute(const PlaceSet& owners, const std::string& name) {
  const Traits* traits = traits_of("." + name);
  PlaceSet found;
  for (const PlaceId id : owners) {
    const Kinds kind = places_[id].kind;
    if (name == "__class__") {
      found.add(types_of({id}));
    } else if ((kind == Kinds::user_class || kind == Kinds::library) &&
               is_one_of(name, {"__name__", "__qualname__"})) {
      found.add(kText);
    } else if (kind == Kinds::library) {
      found.add(member_of_module(id, name));
    } else if (kind == Kinds::instance || kind == Kinds::user_class ||
               (kind == Kinds::function && !is_special(name))) {
      found.add(field_of(id, name) | field_of(id, std::string(kAnyField)) | attribute_of_record(id, name));
      if (is_special(name) && name != "__init__" && name != "__members__" &&
          !is_defined(classes_of(id), name))
        found.add(make(Kinds::foreign, {id}));
    } else if (kind == Kinds::method && places_[id].name == kParent) {
      found.add(member_of_parent(id, name));
    } else if (kind == Kinds::method && !is_special(name) && places_[id].traits == nullptr &&
               places_.of_kind(places_[id].uses, Kinds::function) == places_[id].uses) {
      // A bound method has the attributes of its function.
      found.add(attribute(PlaceSet(places_[id].uses), name));
    } else if (const PlaceSet member = member_of_object(id, name); !member.empty()) {
      found.add(member);
    } else if (kind == Kinds::inert || (kind != Kinds::foreign && traits != nullptr)) {
      if (kind == Kinds::inert) found.add(use_inert(id, {}));
      if (traits == nullptr) continue;
      raises_unless(kind == Kinds::inert || traits->safe == Traits::Safe::always ||
                    (id == kText && traits->safe != Traits::Safe::never));

      const PlaceId method = make(Kinds::method, {id}, "." + name);
      places_[method].traits = traits;
      found.add(traits->has(Traits::is_value) ? call_one(method, {}) : PlaceSet{method});
    } else {
      flag(Effect::raises);
      const bool has_no_others = kind == Kinds::atom || kind == Kinds::container || kind == Kinds::tuple ||
                                 (kind == Kinds::iterator && !places_[id].is_bar() &&
                                  !name.starts_with("gi_") && !has_word("send throw close", name));
      if (kind == Kinds::foreign && places_[id].traits != nullptr) {
        found.add(id);
      } else if (!has_no_others || is_special(name)) {
        found.add(make(Kinds::foreign, {id}));
      }
    }
  }
  return found;
}

// Of an instance, a class or a function.
PlaceSet PointsTo::field_of(PlaceId owner, const std::string& name) {
  flag(Effect::raises);
  const PlaceId field = places_.field(owner, name);
  read({field});
  const Kinds kind = places_[owner].kind;
  const PlaceSet own = kind == Kinds::user_class ? PlaceSet() : places_[field].holds;
  return kind == Kinds::function ? own : own | member_of_class(owner, name);
}

// Of a progress bar, a parser of command lines, or the options that it has found. Empty for any other.
PlaceSet PointsTo::member_of_object(PlaceId object, const std::string& name) {
  const Place& place = places_[object];
  const Traits* maker = place.kind == Kinds::inert ? place.traits : nullptr;
  if (maker != nullptr && maker->result == Traits::Result::options) {
    flag(Effect::is_opaque);
    read({object});
    return place.holds;
  }
  if (maker == nullptr && !place.is_bar()) return {};

  const Traits* traits = traits_of((place.is_bar() ? "tqdm.tqdm." : "argparse.ArgumentParser.") + name);
  if (traits == nullptr) return {};
  const PlaceId method = make(Kinds::method, {object}, fmt::format(".{} of the library", name));
  places_[method].traits = traits;
  return {method};
}

// To replace a function that the model may call is to change what any code does.
void PointsTo::set_member(PlaceId module, const std::string& name, const PlaceSet& values) {
  const Traits* traits = traits_of(places_[module].name + "." + name);
  if (traits == nullptr) {
    call_unknown(values);
  } else if (traits->result != Traits::Result::inert && !traits->has(Traits::is_command_line) &&
             !traits->has(Traits::changes_arrays)) {
    flag(Effect::rewires | Effect::calls_unknown);
  }
}

// Its class may have a property or a descriptor under that name.
void PointsTo::run_setters(PlaceId instance, const std::string& name, const PlaceSet& values) {
  for (const PlaceId user_class : definers(classes_of(instance), name)) {
    const PlaceId field = places_.field(user_class, name);
    read({field});
    for (const PlaceId property : places_.of_kind(places_[field].holds, Kinds::property))
      call(PlaceSet(places_[property].holds), {{with_plain(instance), values}});
    const PlaceSet hooks = places_.of_kind(places_[field].holds, Kinds::foreign);
    if (!hooks.empty()) call_unknown(hooks | values | PlaceSet{instance});
  }
}

void PointsTo::set_attribute(const PlaceSet& owners, const std::string& name, const PlaceSet& values) {
  flag(Effect::raises);
  for (const PlaceId id : owners) {
    const Kinds kind = places_[id].kind;
    const bool has_fields = kind == Kinds::instance || kind == Kinds::user_class || kind == Kinds::function;
    if (has_fields && !is_special(name)) {
      write(places_.field(id, name), values);

      if (kind == Kinds::user_class && values.empty() && deleted_members_.insert(name).second)
        places_.note_growth();
      if (kind == Kinds::instance) run_setters(id, name, values);
    } else if (kind == Kinds::inert || kind == Kinds::function) {
      write(id, kind == Kinds::inert ? values : PlaceSet());
    } else if (kind == Kinds::library) {
      set_member(id, name, values);
    } else if (kind == Kinds::container ? places_[id].traits != nullptr
                                        : !is_atom(id) && kind != Kinds::tuple) {
      call_unknown(values | PlaceSet{id});
    }
  }
}

}  // namespace statesum::analysis
