#include "lattice/tracer/builtins.h"

#include <algorithm>

#include "base/collections.h"
#include "base/text.h"
#include "lattice/tracer/arrays.h"
#include "lattice/tracer/members.h"
#include "program/operations/operators.h"
#include "program/values/errors.h"
#include "program/values/records.h"
#include "program/values/scalars.h"

namespace statesum::lattice {
namespace {

using Kind = Term::Kind;

constexpr size_t kMostFactors = 10'000'000;

// Those that never look at the items of their first argument, or at an argument of which they need nothing.
bool only_moves_items(std::string_view name) {
  return is_one_of(name, {"builtins.len",     "builtins.tuple",    "collections.deque",  "deque.appendleft",
                          "deque.pop",        "deque.popleft",     "deque.rotate",       "dict.clear",
                          "dict.copy",        "dict.get",          "dict.items",         "dict.keys",
                          "dict.pop",         "dict.popitem",      "dict.setdefault",    "dict.values",
                          "list.pop",         "sequence._replace", "sequence.copy",      "sequence.insert",
                          "sequence.reverse", "tiling.count",      "statesum._make_grid"});
}

std::optional<View::Kind> view_named(std::string_view name) {
  constexpr std::array<std::string_view, 8> kNames = {"grid.cells",     "grid.items",   "grid.pairs",
                                                      "grid.neighbors", "grid.windows", "grid.stencil",
                                                      "grid.rows",      "grid.cols"};
  const size_t index = std::ranges::find(kNames, name) - kNames.begin();
  return index < kNames.size() ? std::optional(static_cast<View::Kind>(index)) : std::nullopt;
}

// Nothing if the keys that the dict has depend on the cells.
std::optional<Values> entries_of(Session& session, const Record& dict) {
  if (!dict.present.empty()) return std::nullopt;

  Values entries;
  for (size_t index = 0; index < dict.items.size(); index += 2)
    entries.push_back(session.store.pair(dict.items[index], dict.items[index + 1]));
  return entries;
}

struct Factor {
  Value value;
  bool repeated;
};

// The factors of a product, if none of them can be negative.
std::optional<std::vector<Factor>> factors_of(Terms& terms, Value weight) {
  const auto is_valid = [&](Value value) { return value.is_finite() && sign_of(terms.store(), value) >= 0; };

  std::vector<Factor> factors;
  for (std::vector<Factor> pending = {{weight, false}}; !pending.empty();) {
    const Factor next = take_last(pending);
    if (terms.is(next.value, Kind::product) || terms.is(next.value, Kind::repeated)) {
      const bool repeated = next.repeated || terms.is(next.value, Kind::repeated);
      for (const Value operand : terms[next.value].operands) pending.push_back({operand, repeated});
      continue;
    }
    if (terms.gates != nullptr && !terms.is(next.value, Kind::exponential)) {
      if (!std::ranges::all_of(possible_values(terms, next.value), is_valid)) return std::nullopt;
    } else if (!terms.is(next.value, Kind::exponential)) {
      const std::optional<Diagram> diagram = terms.work_out(next.value, terms.quick_limit());
      if (!diagram || !std::ranges::all_of(terms.diagrams().values(*diagram), is_valid)) return std::nullopt;
    }
    if (factors.size() == kMostFactors) return std::nullopt;
    factors.push_back(next);
  }
  return factors;
}

// A private built-in trusts its caller to give it a tuple where it needs one. But it is called for every
// value of a term, also for those that a branch has ruled out.
bool may_break_trust(Terms& terms, const BuiltinEntry& entry, const Values& arguments) {
  if (entry.builtin.name.find("._") == std::string_view::npos) return false;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Value argument = arguments[index];
    if (need_of(entry, index) < Need::positions || !is_term(argument) || terms.is_number(argument)) continue;
    const Values options = possible_values(terms, argument);
    const auto tuples = std::ranges::count(options, Type::tuple, &Value::type);
    if (0 < tuples && tuples < std::ssize(options)) return true;
  }
  return false;
}

}  // namespace

Need need_of(const BuiltinEntry& entry, size_t index) {
  return entry.parameters[std::min(index, entry.parameters.size() - 1)].need;
}

Function function_of(Session& session, const BuiltinEntry& entry) {
  return [&session, &entry](ValueSpan values) {
    if (entry.builtin.run == nullptr) session.decline("this call cannot be followed");
    Values arguments(values.begin(), values.end());
    for (size_t index = 0; index < arguments.size() && !entry.builtin.takes_numpy; ++index) {
      if (need_of(entry, index) != Need::nothing) arguments[index] = bare(session.store, arguments[index]);
    }
    return entry.builtin.run({session.runtime, session.store, arguments});
  };
}

Value TracedBuiltins::call(Path& path, const BuiltinEntry& entry, Values arguments) {
  const std::string_view name = entry.builtin.name;

  // A cache may always miss. One that is shared by all runs would be wrong here.
  if (name == "functools._recall") return kNothingYet;
  if (name == "functools._table") return Value::none();
  if (is_one_of(name, {"functools._share", "builtins._is_history", "builtins._has_histogram",
                       "builtins._is_scrambled"}))
    return kFalse;

  Value result = on_array(path, entry, arguments);
  if (!result.is_bound()) result = on_draw(path, entry, arguments);
  if (!arguments.empty()) {
    if (!result.is_bound()) result = on_uniform(path, name, arguments);
    if (!result.is_bound()) result = on_instance(path, entry, arguments);
    if (!result.is_bound()) result = on_scalar(path, entry, arguments);
    if (!result.is_bound()) arguments[0] = in_any_order(path, name, arguments[0]);
    if (!result.is_bound()) result = on_iterable(path, name, arguments);
    if (!result.is_bound()) result = on_container(path, name, arguments);
    if (!result.is_bound()) result = on_set(path, name, arguments);
    if (!result.is_bound()) result = on_lattice(path, entry, arguments);
  }
  return result.is_bound() ? result : call_natively(path, entry, std::move(arguments));
}

Value TracedBuiltins::on_scalar(Path& path, const BuiltinEntry& entry, const Values& arguments) {
  const std::string_view name = entry.builtin.name;
  const Value value = arguments[0];
  if (!value.is_bound()) return {};

  if (name == "builtins._expect_no_tie" && terms_.sorts(arguments[1]) == terms_.sorts(arguments[2]) &&
      (terms_.sorts(arguments[1]) == kNumber || terms_.is_boolean(arguments[1])))
    return Value::none();
  if (name == "builtins._expect_own_member") {
    const Values& members = session_.record(path, arguments[2]).items;
    const auto is_member = [&](Value option) { return std::ranges::count(members, option) > 0; };
    if (std::ranges::all_of(possible_values(terms_, arguments[1]), is_member)) return Value::none();
  }
  if (name == "builtins.bool") return operators_.has_truth(path, value, true);
  if (name == "builtins.float" && is_term(value) && terms_.is_number(value))
    return terms_.sum(value, Value::small(0));
  if (name == "math.exp" && operators_.is_total(value)) {
    session_.expect_not_running({&value, 1});
    return terms_.exponential(function_of(session_, entry), value);
  }

  if (name == "statesum.require") {
    session_.require(path, operators_.truth(path, value));
  } else if (name == "statesum.weigh") {
    weigh(path, entry, value);
  } else {
    return {};
  }
  return Value::none();
}

void TracedBuiltins::weigh(Path& path, const BuiltinEntry& entry, Value weight) {
  std::optional<std::vector<Factor>> factors =
      terms_.is_number(weight) ? factors_of(terms_, weight) : std::nullopt;
  if (!factors) {
    const auto checked = [&store = session_.store, run = function_of(session_, entry)](ValueSpan values) {
      run(values);
      return bare(store, values[0]);
    };
    factors = {{call_in_depth(session_, path, {weight}, checked), false}};
  }

  for (const Factor& factor : *factors) {
    if (!terms_.is(factor.value, Kind::exponential))
      session_.require(path, operators_.truth(path, factor.value));
    session_.weigh(path, factor.value, factor.repeated);
  }
}

// Whether looping over it is more than the machine's own built-ins can do.
bool TracedBuiltins::is_open(const Path& path, Value iterable) {
  if (is_term(iterable)) return false;
  return session_.holds(path, iterable, Type::iterator) || session_.is_special(path, iterable) ||
         depends_on_cells(session_, path, iterable);
}

// These give the same in any order, so long as no two items are equal without being the same.
Value TracedBuiltins::in_any_order(Path& path, std::string_view name, Value iterable) {
  const bool ignores_order = is_one_of(name, {"builtins.sum", "builtins.any", "builtins.all", "builtins.set",
                                              "builtins._extreme", "builtins._sort"});
  if (!ignores_order || !containers_.is_unordered(path, iterable)) return iterable;

  Record list;
  uint8_t sorts = 0;
  Value position = containers_.first_position(path, iterable, false);
  while (const std::optional<Containers::Next> next = containers_.next_item(path, iterable, position)) {
    list.items.push_back(next->item);
    list.present.push_back(next->presence);
    sorts |= terms_.sorts(next->item);
  }
  const bool are_keys = name == "builtins.set" && session_.holds(path, iterable, Type::dict);
  return sorts == kNumber || sorts == kBoolean || are_keys ? session_.allocate(path, std::move(list))
                                                           : iterable;
}

Value TracedBuiltins::on_iterable(Path& path, std::string_view name, const Values& arguments) {
  const Value iterable = arguments[0];
  if (name == "builtins.iter") {
    if (session_.holds(path, iterable, Type::iterator)) return iterable;
    Value source = plain_of(session_.store, iterable);
    if (is_term(source)) source = session_.store.tuple(containers_.elements(path, source));
    return session_.allocate(
        path, {.type = Type::iterator, .items = {source, containers_.first_position(path, source)}});
  }

  const bool is_list = name == "builtins.list";
  if (iterable.is_bound() && (is_list || (name == "builtins.set" && is_open(path, iterable)))) {
    const Value container = session_.allocate(path, {is_list ? Type::list : Type::set});
    extend(path, container, iterable);
    return container;
  }

  if (name == "builtins._sort" && terms_.gates != nullptr && is_open(path, iterable)) {
    const Value sorted = sort(path, iterable, arguments[1]);
    if (sorted.is_bound()) return sorted;
  }

  if (name == "builtins._sort_by" && arguments[2].is_word() && is_open(path, iterable))
    return containers_.sorted_by_keys(path, iterable, arguments[1], arguments[2].as_word() != 0);

  if (name == "collections._tally" && terms_.gates != nullptr && is_open(path, iterable)) {
    const Value counter = session_.allocate(path, {Type::dict, Flavor::counter});
    call_prelude_(path, "Counter._count_each", {counter, iterable});
    return counter;
  }

  if (name == "builtins.sum" && (is_open(path, iterable) || is_term(arguments[1]))) {
    if (arguments[1].is(Type::string)) return {};
    return call_prelude_(path, "builtins._sum",
                         {iterable, arguments[1].is_bound() ? arguments[1] : Value::small(0)});
  }
  for (const auto& [builtin, twin] :
       {std::pair("builtins.any", "builtins._any"), std::pair("builtins.all", "builtins._all"),
        std::pair("builtins._extreme", "builtins._extreme_by")}) {
    if (name == builtin && is_open(path, iterable)) return call_prelude_(path, twin, arguments);
  }
  return {};
}

// An iterator gives its items once more, so it may be left to the machine's own function after all.
Value TracedBuiltins::sort(Path& path, Value iterable, Value reverse) {
  if (!reverse.is_word() || session_.is_special(path, iterable)) return {};
  const bool is_iterator = session_.holds(path, iterable, Type::iterator);
  Value list = is_iterator ? drain(path, iterable) : iterable;
  if (!session_.holds(path, list, Type::list)) extend(path, list = session_.allocate(path, {}), iterable);

  const Value sorted = containers_.sorted(path, list, reverse.as_word() != 0);
  if (sorted.is_bound() && is_iterator) exhaust(path, iterable);
  return sorted;
}

Value TracedBuiltins::on_container(Path& path, std::string_view name, const Values& arguments) {
  const Value self = arguments[0];
  if (name == "builtins.len") return containers_.length(path, self);
  if (name == "builtins._type" && is_object(self)) {
    const Record& record = session_.record(path, self);
    Store& store = session_.store;
    return store.string(type_name(store, store.allocate(record.type, {}, record.flavor)));
  }
  if (name == "builtins._type" && self.is_object())
    return session_.store.string(type_name(session_.store, self));

  if (name == "str.count" && session_.holds(path, self, Type::string) && !arguments[2].is_bound())
    return count_in_text(session_, path, self, arguments[1]);
  if (name == "sequence.count" || name == "tuple.count") {
    const std::optional<Values> found = operators_.matches(path, self, arguments[1]);
    if (!found) return {};
    Value count = Value::small(0);
    for (const Value match : *found) count = terms_.sum(count, match);
    return count;
  }

  if ((name == "sequence.index" || name == "tuple.index") && !arguments[2].is_bound())
    return first_match(path, self, arguments[1]);
  if (name == "sequence.remove" && containers_.remove_extreme(path, self, arguments[1])) return Value::none();
  if (name == "dict._merge") return merge_pairs(path, self, arguments[1]);
  if (name == "dict.get" && containers_.has_entries(path, self, arguments[1]))
    return containers_.get_or(path, self, arguments[1],
                              arguments[2].is_bound() ? arguments[2] : Value::none());

  // A view is only a handle, so it does not matter which entries are there.
  for (const auto& [method, flavor] :
       {std::pair("dict.keys", Flavor::keys), std::pair("dict.values", Flavor::values),
        std::pair("dict.items", Flavor::items)}) {
    if (name == method && session_.holds(path, self, Type::dict))
      return session_.allocate(path, {.type = Type::view, .flavor = flavor, .items = {self}});
  }

  if (name == "sequence.append" || name == "set.add") {
    containers_.add(path, self, arguments[1]);
  } else if (name == "sequence.extend") {
    extend(path, self, arguments[1]);
  } else {
    return {};
  }
  return Value::none();
}

// The methods that are operators on a set of their argument.
Value TracedBuiltins::on_set(Path& path, std::string_view name, const Values& arguments) {
  const Value self = arguments[0];
  if (arguments.size() != 2 || !session_.holds(path, self, Type::set) || !arguments[1].is_bound()) return {};
  const std::string_view method = name.substr(name.find('.') + 1);
  const bool is_known = is_one_of(method, {"issubset", "issuperset", "isdisjoint", "union", "intersection",
                                           "difference", "update", "discard"});
  if (!is_known || session_.holds(path, arguments[1], Type::iterator) ||
      !depends_on_cells(session_, path, session_.store.tuple(arguments)))
    return {};

  const Value other = session_.allocate(path, {Type::set});
  if (method == "discard") {
    containers_.add(path, other, arguments[1]);
  } else {
    extend(path, other, arguments[1]);
  }

  if (method == "issubset") return operators_.compare(path, Comparison::less_equal, self, other);
  if (method == "issuperset") return operators_.compare(path, Comparison::greater_equal, self, other);
  const Operator operation = method == "union" || method == "update"         ? Operator::bit_or
                             : method == "difference" || method == "discard" ? Operator::subtract
                                                                             : Operator::bit_and;
  if (method == "update" || method == "discard") {
    operators_.in_place(path, operation, self, other);
    return Value::none();
  }
  const Value result = operators_.binary(path, operation, self, other);
  return method == "isdisjoint" ? operators_.has_truth(path, result, false) : result;
}

Value TracedBuiltins::first_match(Path& path, Value sequence, Value wanted) {
  const std::optional<Values> found =
      operators_.sequence_items(path, sequence) ? operators_.matches(path, sequence, wanted) : std::nullopt;
  if (!found) return {};

  Value index = Value::small(0);
  Value is_missing = kTrue;
  for (const Value match : *found) {
    is_missing = terms_.both(is_missing, terms_.negation(match));
    index = terms_.sum(index, is_missing);
  }
  session_.fail_if(path, is_missing, value_error("the value is not in the sequence"));
  return index;
}

// Only the keys are looked at, so the values may be any terms.
Value TracedBuiltins::merge_pairs(Path& path, Value dict, Value source) {
  const auto is_entry = [&](Value pair) {
    if (!pair.is(Type::tuple)) return false;
    const Values& parts = session_.store.items(pair);
    return parts.size() == 2 && !session_.has_symbols(parts[0]);
  };
  const std::optional<Values> pairs = session_.holds(path, source, Type::dict)
                                          ? entries_of(session_, session_.record(path, source))
                                          : operators_.sequence_items(path, source);
  if (!pairs || !std::ranges::all_of(*pairs, is_entry)) {
    const bool has_pairs =
        session_.holds(path, source, Type::iterator) || session_.holds(path, source, Type::list);
    return has_pairs && is_open(path, source) ? call_prelude_(path, "dict._set_each", {dict, source})
                                              : Value();
  }

  for (const Value pair : *pairs)
    containers_.set_item(path, dict, session_.store.items(pair)[0], session_.store.items(pair)[1]);
  return Value::none();
}

Value TracedBuiltins::on_lattice(Path& path, const BuiltinEntry& entry, const Values& arguments) {
  const std::string_view name = entry.builtin.name;
  if (!name.starts_with("grid.") && !name.starts_with("edges.")) return {};

  Values options(arguments.begin() + 1, arguments.end());
  for (Value& option : options) {
    if (session_.holds(path, option, Type::iterator))
      exhaust(path, std::exchange(option, drain(path, option)));
  }
  const bool is_of_network = terms_.gates != nullptr && name.starts_with("edges.");
  for (Value& option : options) {
    if (is_of_network && !is_object(option)) option = containers_.as_constant(path, option);
  }
  if (depends_on_cells(session_, path, session_.store.tuple(options)))
    session_.decline("this asks the lattice something that depends on the cells");

  const std::optional<View::Kind> kind = view_named(name);
  if (!kind && terms_.gates != nullptr && !is_of_network)
    session_.decline("the clusters of a grid are followed only where it is the model's one draw");
  if (!kind && !arguments[0].is(Type::lattice))
    session_.decline("which network this is depends on the draws");
  if (!kind) {
    return call_in_depth(session_, path, options, [&](ValueSpan values) {
      if (Connections::has_method(name)) return connections_.call(name, arguments[0], values);
      Values all = {arguments[0]};
      all.insert(all.end(), values.begin(), values.end());
      return function_of(session_, entry)(all);
    });
  }

  View view{*kind};
  call_in_depth(session_, path, options, [&](ValueSpan values) {
    view = describe_view(session_.store, *kind, values);
    return Value::none();
  });
  return drawing_.view(path, arguments[0], view);
}

Value TracedBuiltins::call_natively(Path& path, const BuiltinEntry& entry, Values arguments) {
  const auto is_iterator = [&](Value value) { return session_.holds(path, value, Type::iterator); };
  if (!entry.builtin.with_iterator.empty() && std::ranges::any_of(arguments, is_iterator))
    return call_prelude_(path, entry.builtin.with_iterator, std::move(arguments));

  if (may_break_trust(terms_, entry, arguments)) session_.decline("the type of a value depends on the draws");

  Values iterators;
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (need_of(entry, index) < Need::items || !is_iterator(arguments[index])) continue;
    iterators.push_back(arguments[index]);
    arguments[index] = drain(path, arguments[index]);
  }

  const auto has_fixed_size = [&](Value value) {
    return is_object(value) ? session_.record(path, value).present.empty() : !is_symbol(value);
  };
  bool is_on_surface = only_moves_items(entry.builtin.name);
  for (size_t index = 0; index < arguments.size() && is_on_surface; ++index) {
    if (need_of(entry, index) == Need::everything)
      arguments[index] = containers_.as_constant(path, arguments[index]);
    is_on_surface = need_of(entry, index) == Need::nothing || has_fixed_size(arguments[index]);
  }

  const Function run = function_of(session_, entry);
  const Recipe recipe = {Recipe::Kind::builtin, static_cast<uint32_t>(&entry - builtin_table().data())};
  Value result = entry.builtin.name == "str.join"
                     ? join_text(session_, path, arguments[0], arguments[1]).value_or(Value())
                     : Value();
  if (!result.is_bound())
    result = is_on_surface ? call_on_surface(session_, path, arguments, run)
                           : call_in_depth(session_, path, arguments, run, recipe);
  for (const Value iterator : iterators) exhaust(path, iterator);
  return result;
}

void TracedBuiltins::extend(Path& path, Value container, Value iterable) {
  const Type type = session_.record(path, container).type;
  if (type == Type::dict) {
    call_in_depth(session_, path, {container, iterable}, [&runtime = session_.runtime](ValueSpan values) {
      return add_all_items(runtime, values[0], values[1]);
    });
    return;
  }

  if (session_.holds(path, iterable, Type::array)) iterable = list_of_array(session_, path, iterable);
  const bool needs_loop = is_symbol(iterable, Symbol::long_view) || session_.is_special(path, iterable) ||
                          containers_.is_unordered(path, iterable) ||
                          session_.holds(path, iterable, Type::iterator) ||
                          (is_object(iterable) && !session_.record(path, iterable).present.empty());
  if (!needs_loop) {
    for (const Value item : containers_.elements(path, iterable)) containers_.add(path, container, item);
    return;
  }
  if (iterable == container) iterable = session_.allocate(path, session_.record(path, iterable));
  call_prelude_(path, type == Type::set ? "statesum._add_each" : "list._extend", {container, iterable});
}

Value TracedBuiltins::drain(Path& path, Value iterator) {
  const Value list = session_.allocate(path, {});
  extend(path, list, iterator);
  path.heap.put(index_of(iterator), {.type = Type::iterator, .items = {list, Value::small(0)}});
  return list;
}

void TracedBuiltins::exhaust(Path& path, Value iterator) {
  path.heap.put(index_of(iterator), {.type = Type::iterator});
}

}  // namespace statesum::lattice
