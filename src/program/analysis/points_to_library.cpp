// Calls of the library, by their traits.
#include "program/analysis/points_to.h"
#include "program/containers/formatting.h"
#include "program/library/exports.h"

namespace statesum::analysis {
namespace {

using Result = Traits::Result;

// Python's own exceptions keep their arguments, and do nothing else.
constexpr Traits kException = {Result::inert, Traits::only_moves, Traits::Safe::always};

constexpr Traits kBar = {Result::items, Traits::lazy | Traits::only_moves};
constexpr Traits kBounded = {Result::foreign, Traits::changes_arrays};

PlaceSet default_of(const std::string& method, size_t arguments) {
  return is_one_of(method, {".get", ".setdefault"}) && arguments < 3 ? PlaceSet{kNone} : PlaceSet();
}

}  // namespace

PlaceSet PointsTo::library(const std::string& name) {
  // No module is this deep, so the name stops growing in a loop such as `x = x.parent`.
  constexpr int kMostDots = 5;
  if (std::ranges::count(name, '.') > kMostDots) return {make(Kinds::foreign, {})};

  const bool is_exception =
      name.starts_with("builtins.") && exceptions_.contains(name.substr(name.find('.') + 1));
  if (has_handlers_ && is_obsolete(name)) flag(Effect::raises);
  const Traits* traits = is_exception ? &kException : traits_of(name);
  if (traits != nullptr && traits->has(Traits::is_value)) return call_library(*traits, name, {});

  const PlaceId id = places_.made_by(nullptr, Kinds::library, name);
  places_[id].traits = traits;
  return {id};
}

bool PointsTo::is_foreign(PlaceId id) const {
  return places_[id].kind == Kinds::foreign ||
         (places_[id].kind == Kinds::library && places_[id].traits == nullptr);
}

// A member of a harmless module may be an object too, as `plt.rcParams` is.
bool PointsTo::is_inert(PlaceId id) const {
  const Place& place = places_[id];
  return place.kind == Kinds::inert ||
         (place.kind == Kinds::library && place.traits != nullptr && place.traits->result == Result::inert);
}

// The arrays, instances and the like within the values.
PlaceSet PointsTo::beyond_containers(const PlaceSet& values) const {
  return contents(values).where([&](PlaceId id) { return places_[id].kind >= Kinds::array; });
}

PlaceId PointsTo::bounded_foreign(const PlaceSet& shared) {
  const PlaceId foreign = make(Kinds::foreign, shared, "bounded");
  places_[foreign].traits = &kBounded;
  return foreign;
}

PlaceSet PointsTo::callables(const PlaceSet& values) const {
  return values.where([&](PlaceId id) {
    const Kinds kind = places_[id].kind;
    return kind >= Kinds::function && kind != Kinds::inert &&
           (kind != Kinds::instance || std::ranges::any_of(lineage_of(id), [&](PlaceId user_class) {
              const auto method = places_[user_class].fields.find("__call__");
              return method != places_[user_class].fields.end() && !places_[method->second].holds.empty();
            }));
  });
}

// Any use of an inert object, which may read the arguments and call them.
PlaceSet PointsTo::use_inert(PlaceId inert, const PlaceSet& arguments) {
  flag(Effect::is_opaque | (has_stdout_ ? Effect::prints : 0));
  if (!arguments.empty()) {
    const PlaceSet others = arguments.where([&](PlaceId id) { return !is_inert(id); });
    inspect(others, Methods::reading);
    call(callables(others), {.loose = contents(others)});
  }
  const PlaceId id = places_[inert].kind == Kinds::inert ? inert : make(Kinds::inert, {});
  return places_[id].holds | PlaceSet{id};
}

PlaceSet PointsTo::call_library(const Traits& traits, const std::string& name, const Arguments& arguments) {
  if (traits.result > Result::foreign) return apply_own_rule(traits, name, arguments);
  if (traits.has(Traits::gives_bar) && node_ != looped_over_) return make_bar(traits, arguments);
  if (traits.has(Traits::reads_fields))
    read(places_.of_kind(places_.reach(arguments.all()), Kinds::field) |
         places_.of_kind(places_.reach(arguments.all()), Kinds::container));
  if (traits.result == Result::variables && !arguments.all().empty() && name[0] != '.')
    return call_unknown(arguments.all());
  if (traits.result == Result::variables)
    return {make(Kinds::container, all_variables() | PlaceSet{kText}, kNamespace)};
  if (traits.has(Traits::sets_names)) flag(Effect::rewires);
  if (traits.has(Traits::reaches_all)) return call_unknown(arguments.all() | all_variables());
  if (traits.has(Traits::changes_arrays)) return use_foreign(bounded_foreign({}), arguments.all());

  flag((traits.has(Traits::draws) ? Effect::draws : 0) | (traits.has(Traits::weighs) ? Effect::weighs : 0) |
       (traits.has(Traits::seeds) ? Effect::seeds : 0) | (traits.has(Traits::exits) ? Effect::fails : 0) |
       (traits.has(Traits::prints) ? Effect::prints : 0) | (traits.has(Traits::asks) ? Effect::asks : 0));
  if (may_write_elsewhere(traits, arguments)) return call_unknown(arguments.all());

  PlaceSet results =
      traits.has(Traits::lazy) ? call_lazily(traits, name, arguments) : apply(traits, name, arguments);
  if (traits.has(Traits::may_give_first) || arguments.has_named("copy")) results.add(arguments.first());
  return results;
}

PlaceSet PointsTo::make_bar(const Traits& traits, const Arguments& arguments) {
  const PlaceId bar = *call_lazily(kBar, "bar", arguments).begin();
  places_[bar].traits = &kBar;
  if (traits.result == Result::range) places_.grow(places_[bar].holds, {kInteger});
  return {bar};
}

// As numpy's `out` and print's `file` make a function do that otherwise changes nothing.
bool PointsTo::may_write_elsewhere(const Traits& traits, const Arguments& arguments) const {
  const auto is_target = [&](const auto& keyword) {
    return is_one_of(keyword.first, {"out", "overwrite_input"}) ||
           (keyword.first == "file" && !places_.of_kind(keyword.second, Kinds::instance).empty());
  };
  const bool may_have_more = arguments.positional.size() > traits.most_arguments ||
                             (traits.most_arguments < UINT8_MAX && !arguments.loose.empty());
  return std::ranges::any_of(arguments.named, is_target) || (may_have_more && traits.result != Result::sized);
}

// The work may be done now, or whenever the result is read.
PlaceSet PointsTo::call_lazily(const Traits& traits, const std::string& name, const Arguments& arguments) {
  const PlaceId iterator = places_.made_by(node_, Kinds::iterator, name);
  deferred_.push_back(iterator);
  const PlaceSet made = apply(traits, name, arguments);
  deferred_.pop_back();

  for (const PlaceId container : made)
    places_.grow(places_[iterator].holds, PlaceSet(places_[container].holds));
  places_.grow(places_[iterator].uses, arguments.all());
  for (const PlaceId nest : traits.has(Traits::gives_iterators) ? made : PlaceSet())
    places_.grow(places_[nest].holds, {iterator});
  if (traits.has(Traits::endless)) places_[iterator].body.flags |= Effect::loops;
  return {iterator};
}

PlaceSet PointsTo::apply(const Traits& traits, const std::string& name, const Arguments& arguments) {
  const PlaceSet given = arguments.all();
  const bool only_keeps = traits.result == Result::wrapper || traits.result == Result::property ||
                          traits.result == Result::foreign;
  if (only_keeps) return result_of(traits, name, arguments, {}, {});

  const bool is_opaque = traits.result == Result::inert || traits.result == Result::table;
  flag(is_safe_call(traits, name, arguments) ? 0 : is_opaque ? Effect::is_opaque : Effect::raises);

  // What is only stored is not looked at.
  const bool only_stores = traits.has(Traits::stores) && traits.has(Traits::only_moves);
  const PlaceSet looked_at = only_stores                                       ? arguments.first()
                             : traits.has(Traits::is_of_bar) && name[0] == '.' ? arguments.rest()
                                                                               : given;
  const Methods methods = traits.has(Traits::changes_first) ? Methods::all
                          : traits.has(Traits::shows)       ? Methods::text
                                                            : Methods::reading;
  // A function that it is given to call is no operand of a special method.
  const PlaceSet operands = given.where(
      [&](PlaceId id) { return !traits.has(Traits::calls) || places_[id].kind != Kinds::wrapper; });
  PlaceSet called = traits.has(Traits::only_moves) ? touch(looked_at, methods, operands)
                                                   : inspect(looked_at, methods, contents(operands));

  // The items that an instance gives are looked at as those of a container are.
  if (!traits.has(Traits::only_moves) && !called.empty())
    called.add(inspect(called, methods, contents(operands | called)));
  const auto has_items = [&](PlaceId id) {
    return id == kText || places_[id].is_data() || places_[id].kind == Kinds::iterator;
  };
  const PlaceSet items =
      traits.has(Traits::shows) || only_stores ? PlaceSet() : items_of(looked_at.where(has_items));
  if (traits.safe == Traits::Safe::pattern && name != "builtins.format")
    look_up_in(given, written_pattern(name));
  if (traits.has(Traits::calls)) called.add(call_back(traits, callables(given), arguments, items | called));

  const PlaceSet stored = traits.has(Traits::stores)         ? arguments.rest()
                          : traits.has(Traits::stores_items) ? stored_items(arguments) | called
                                                             : PlaceSet();
  for (const PlaceId id : traits.has(Traits::changes_first) ? arguments.first() : PlaceSet()) {
    if (places_[id].is_changeable()) write(id, stored);
  }
  return result_of(traits, name, arguments, items | called, called);
}

// Gives those of the results that may be part of the library function's own. A key or a test gets one item.
PlaceSet PointsTo::call_back(const Traits& traits, const PlaceSet& functions, const Arguments& arguments,
                             const PlaceSet& items) {
  const bool has_one_iterable = arguments.positional.size() == 2 && arguments.loose.empty();
  if (traits.result == Result::mapped)
    return call(functions, has_one_iterable ? Arguments{{items}} : Arguments{.loose = items});
  if (traits.result == Result::items || traits.result == Result::extreme || traits.result == Result::none) {
    // What a key or a test gives is then compared, or asked for its truth.
    const PlaceSet ranks =
        call(functions, {{traits.result == Result::extreme ? items | candidates(arguments) : items}});
    inspect(test(ranks), Methods::reading, contents(ranks));
    return {};
  }

  // A function may be given its own results, which this place gathers.
  const PlaceId earlier = make(Kinds::tuple, {kInteger}, "results");
  const PlaceSet others = arguments.rest();
  const PlaceSet results = call(functions, {.loose = contents(others | items | places_[earlier].holds)});
  places_.grow(places_[earlier].holds, results);
  return results;
}

// The arguments of `min` or `max` that may be its result themselves.
PlaceSet PointsTo::candidates(const Arguments& arguments) {
  PlaceSet values = arguments.loose;
  for (const PlaceSet& each : arguments.positional) {
    if (arguments.positional.size() > 1 || !arguments.loose.empty()) values.add(each);
  }
  for (const auto& [name, each] : arguments.named) {
    if (name != "key") values.add(each);
  }
  return values;
}

// `update` takes pairs too, and counts, and keywords.
PlaceSet PointsTo::stored_items(const Arguments& arguments) const {
  PlaceSet stored = arguments.loose;
  for (const auto& [name, values] : arguments.named) stored.add(values | PlaceSet{kText});
  for (const PlaceId id : arguments.rest()) {
    if (id == kText || places_[id].kind == Kinds::array) stored.add(id);  // an array's rows are views of it
    if (places_[id].kind != Kinds::function) stored.add(contents(places_[id].holds));
  }
  return stored | PlaceSet{kInteger};
}

// `called` is what functions and special methods gave, which is also among the `items`.
PlaceSet PointsTo::result_of(const Traits& traits, const std::string& name, const Arguments& arguments,
                             const PlaceSet& items, const PlaceSet& called) {
  const PlaceSet given = arguments.all();
  const auto array = [&] {
    return PlaceSet{kNumber, kScalar, make(Kinds::array, contents(items) | PlaceSet{kBoolean, kNumber})};
  };

  switch (traits.result) {
    case Result::none:
      return traits.has(Traits::may_give_first) ? PlaceSet() : PlaceSet{kNone};
    case Result::boolean:
      return {kBoolean};
    case Result::integer:
      return {kInteger};
    case Result::text:
      return {kText};
    case Result::number:
      if (!places_.of_kind(given, Kinds::array).empty()) return array() | called;
      return called | (given.contains(kScalar) ? PlaceSet{kNumber, kScalar} : PlaceSet{kNumber});
    case Result::total: {
      const PlaceSet start = arguments.rest() | PlaceSet{kInteger};
      return start | operate("+", start | items, start | items);
    }
    case Result::item:
      return traits.has(Traits::draws)
                 ? items
                 : items | arguments.rest() | default_of(name, arguments.positional.size());
    case Result::extreme:
      return items | candidates(arguments);

    case Result::range:
      return {make(Kinds::tuple, {kInteger})};
    case Result::texts:
      return {make(Kinds::container, {kText}, name)};
    case Result::items:
      return {make(Kinds::container, items)};
    case Result::copy: {
      PlaceSet copies = called;
      for (const PlaceId id : given) copies.add(places_[id].is_data() ? copy_of(id) : id);
      return copies;
    }
    case Result::rows:
      return {make(Kinds::container, {make(Kinds::tuple, items | PlaceSet{kInteger}, "row")})};
    case Result::mapped:
      return {make(Kinds::container, called)};
    case Result::mapping:
    case Result::nest:
    case Result::lattice:
      return make_nest(traits, arguments, items);
    case Result::clone:
      if (std::ranges::all_of(contents(given), [&](PlaceId id) {
            return places_[id].kind < Kinds::array && places_[id].traits == nullptr;
          }))
        return places_[*make_nest(traits, {}, contents(given).where(is_atom)).begin()].holds;
      [[fallthrough]];
    case Result::any:
      return contents(make_nest(traits, arguments, items) | given);

    case Result::sized:
      if (arguments.positional.size() <= traits.most_arguments && !arguments.has_named("size") &&
          arguments.loose.empty() && (items.empty() || name.ends_with("choice")))
        return items | PlaceSet{kNumber, kScalar};
      [[fallthrough]];
    case Result::array:
      return array();
    case Result::generator:
      return library(name.substr(0, name.rfind('.')));

    case Result::wrapper:
    case Result::property: {
      const PlaceId id =
          places_.made_by(node_, traits.result == Result::wrapper ? Kinds::wrapper : Kinds::property, name);
      places_[id].traits = &traits;
      if (traits.result == Result::wrapper) {
        places_.grow(places_[id].uses, given);
      } else {
        set_accessors(id, name, arguments);
      }
      return {id};
    }
    case Result::inert:
      has_stdout_ |= traits.has(Traits::prints);
      return {make(Kinds::inert, traits.has(Traits::plots) ? PlaceSet() : given | items)};
    case Result::table:
      return {bounded_foreign(beyond_containers(given))};
    default:
      break;
  }
  return {make(Kinds::foreign, given)};
}

// One place stands for the containers at every depth. A missing key of a defaultdict calls its factory.
PlaceSet PointsTo::make_nest(const Traits& traits, const Arguments& arguments, const PlaceSet& inside) {
  const PlaceId nest =
      places_.made_by(node_, traits.result == Result::lattice ? Kinds::tuple : Kinds::container, "nest");
  const PlaceSet kept = traits.has(Traits::endless) ? arguments.all() : arguments.rest();
  places_.grow(places_[nest].holds, contents(inside | kept) | PlaceSet{kInteger, kText, kNone});
  if (traits.result != Result::mapping) places_.grow(places_[nest].holds, {kNumber, nest});
  if (!traits.has(Traits::has_factory)) return {nest};

  const PlaceSet factories = callables(arguments.all());
  places_[nest].traits = &traits;
  places_.grow(places_[nest].uses, factories);
  places_.field(nest, "keys");
  deferred_.push_back(nest);
  places_.grow(places_[nest].holds, call(factories, {}));
  deferred_.pop_back();
  return {nest};
}

bool PointsTo::is_safe_call(const Traits& traits, const std::string& name, const Arguments& arguments) {
  if (traits.has(Traits::is_of_bar)) return true;
  if (traits.safe == Traits::Safe::pattern) return is_safe_pattern(name, arguments);

  const std::vector<PlaceSet>& given = arguments.positional;
  const auto is_text_option = [](const auto& entry) {
    const auto is_no_file = [](PlaceId id) { return is_atom(id) && id != kNone; };
    return entry.first == "flush" ||
           (entry.first == "file" && std::ranges::none_of(entry.second, is_no_file)) ||
           (is_one_of(entry.first, {"sep", "end"}) && entry.second.is_within({kText, kNone}));
  };
  if (name == "builtins.print") return std::ranges::all_of(arguments.named, is_text_option);
  if (!arguments.named.empty() || !arguments.loose.empty()) return false;

  const auto are = [&](const PlaceSet& values, std::initializer_list<Kinds> kinds) {
    return std::ranges::all_of(
        values, [&](PlaceId id) { return id == kText || std::ranges::count(kinds, places_[id].kind) > 0; });
  };
  const auto has_items = [&](const PlaceSet& atoms) {
    const auto holds_them = [&](PlaceId id) {
      return (id == kText ? PlaceSet{kText} : places_[id].holds).is_within(atoms);
    };
    return are(given.back(), {Kinds::container, Kinds::tuple, Kinds::iterator}) &&
           std::ranges::all_of(given.back(), holds_them);
  };

  switch (traits.safe) {
    case Traits::Safe::nothing:
      return given.empty();
    case Traits::Safe::one:
      return given.size() == 1 && places_.of_kind(given[0], Kinds::array).empty();
    case Traits::Safe::always:
      return given.size() <= 1 && places_.of_kind(arguments.all(), Kinds::array).empty();
    case Traits::Safe::numbers:
      // Infinity cannot be cut to an integer.
      if (given.size() == 2 && name == "builtins.round")
        return are_numbers(given[0]) && are_integers(given[1]);
      return given.size() == 1 &&
             (is_one_of(name, {"builtins.int", "builtins.round"}) ? are_integers(given[0])
                                                                  : are_numbers(given[0]));
    case Traits::Safe::iterables:
      if (traits.has(Traits::calls) && (given.empty() || !given[0].is_within(callables(given[0]))))
        return false;
      return given.size() == (traits.has(Traits::calls) ? 2 : 1) &&
             are(given.back(), {Kinds::container, Kinds::tuple, Kinds::iterator});
    case Traits::Safe::sized:
      return given.size() == 1 && are(given[0], {Kinds::container, Kinds::tuple});
    case Traits::Safe::number_items:
      return given.size() == 1 && has_items({kBoolean, kInteger, kNumber});
    case Traits::Safe::text_items:
      return given.size() == 2 && given[0].is_within({kText}) && has_items({kText});
    default:
      return false;
  }
}

// The text in `"...".format(x)`, if that is the call which is being followed.
const Node* PointsTo::written_pattern(const std::string& name) const {
  const Node& call = *node_;
  const bool is_written = name == ".format" && call.is(Kind::call) && call[0].is(Kind::attribute, "format") &&
                          call[0][0].is(Kind::string);
  return is_written ? call[0].children.data() : nullptr;
}

// `"{:.2f}".format(x)` and `format(x, ".2f")`, where the pattern is written in the call.
bool PointsTo::is_safe_pattern(const std::string& name, const Arguments& arguments) {
  const Node& call = *node_;
  if (!call.is(Kind::call) || !arguments.loose.empty() || arguments.positional.empty()) return false;
  if (name == "builtins.format") {
    return call.children.size() == 3 && call[2].is(Kind::string) && arguments.positional.size() == 2 &&
           formats_safely({arguments.positional[0]},
                          [&](ValueSpan tried) { format_value(store_, tried[0], call[2].text); });
  }
  if (written_pattern(name) == nullptr) return false;

  std::vector<PlaceSet> values(arguments.positional.begin() + 1, arguments.positional.end());
  const size_t positional = values.size();
  for (const auto& [keyword, each] : arguments.named) values.push_back(each);
  return formats_safely(values, [&](ValueSpan tried) {
    Values named;
    for (size_t index = positional; index < tried.size(); ++index)
      named.insert(named.end(), {store_.string(arguments.named[index - positional].first), tried[index]});
    format_braces(store_, call[0][0].text, tried.first(positional), store_.allocate(Type::dict, named));
  });
}

}  // namespace statesum::analysis
