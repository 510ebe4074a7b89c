// The built-ins for draws and uniforms, and those on which the prelude builds arrays and classes.
#include <algorithm>

#include "base/collections.h"
#include "base/text.h"
#include "lattice/tracer/arrays.h"
#include "lattice/tracer/builtins.h"
#include "program/containers/attributes.h"
#include "program/containers/sequences.h"
#include "program/values/ranges.h"

namespace statesum::lattice {
namespace {

constexpr int kDeepestValue = 50;

// They look at the object that is their first argument, and only move the others.
bool is_about_object(std::string_view name) {
  return has_word(
      "builtins._new builtins._class_of builtins._ancestors builtins._class_name builtins._special "
      "builtins._own "
      "builtins._inherited builtins._own_names builtins._fill builtins._put builtins._no_attribute "
      "builtins._parts "
      "builtins._record builtins._seal builtins._plain builtins._has_plain builtins._is_record "
      "builtins.staticmethod builtins.classmethod builtins._property builtins._super "
      "builtins._array builtins._nest builtins._is_dtype ndarray._row_shape ndarray._base ndarray._places "
      "ndarray._known_dtype builtins._blank_of builtins._repeated builtins._append_blank builtins._as_filled",
      name);
}

std::optional<ToInteger> cut_named(std::string_view name) {
  if (name == "builtins.int" || name == "math.trunc") return ToInteger::toward_zero;
  if (name == "builtins.round") return ToInteger::nearest;
  if (name == "math.floor") return ToInteger::floor;
  return name == "math.ceil" ? std::optional(ToInteger::ceil) : std::nullopt;
}

}  // namespace

// The machine has the messages for whatever is wrong with the arguments.
Value TracedBuiltins::deal(Path& path, Value population, Value count) {
  constexpr int64_t kLargestDeck = 4096;
  Store& store = session_.store;
  const bool is_small_range = population.is(Type::range) && range_length(store, population).is_small() &&
                              range_length(store, population).as_small() <= kLargestDeck;
  const std::optional<Values> deck = is_small_range || population.is(Type::string)
                                         ? elements(store, population)
                                         : operators_.sequence_items(path, population);
  if (terms_.gates == nullptr || !deck || std::ssize(*deck) > kLargestDeck || !count.is_small() ||
      count.as_small() < 0 || count.as_small() > std::ssize(*deck) ||
      std::ranges::any_of(*deck, [&](Value item) { return session_.has_symbols(item); }))
    session_.decline("this shuffle cannot be followed");
  return session_.allocate(path, {.items = draws_.deal(path, *deck, count.as_small())});
}

Value TracedBuiltins::on_draw(Path& path, const BuiltinEntry& entry, const Values& arguments) {
  const std::string_view name = entry.builtin.name;
  if (name == "random._sample") return deal(path, arguments[0], session_.concrete(path, arguments[1]));
  if (name == "random.shuffle") {
    if (!session_.holds(path, arguments[0], Type::list)) session_.decline("this shuffle cannot be followed");
    const Value cards = deal(path, arguments[0], containers_.length(path, arguments[0]));
    session_.edit(path, arguments[0]).items = Values(session_.record(path, cards).items);
    return Value::none();
  }
  if (name == "statesum._announce_edges" || name == "statesum._make_edges") {
    if (terms_.gates == nullptr) session_.decline("the model draws a network");
    if (session_.has_symbols(arguments[0])) session_.decline("the vertices or the links depend on the draws");
    const Value edges = session_.store.immutable(Type::lattice, arguments, kEdgesTag);
    if (arguments.size() == 1) draws_.log(path, edges);
    return edges;
  }
  if (name == "statesum._draw_cell") {
    throw arguments[1].is(Type::none) ? Deferred{"random._any_of", {arguments[0]}}
                                      : Deferred{"random._weighted", arguments};
  }

  const bool is_uniform = name == "random.random" || name == "random.uniform";
  if (!is_uniform && !Draws::is_draw(name)) return {};
  if (terms_.gates == nullptr && is_uniform)
    session_.decline("the model draws something besides its lattice");
  if (terms_.gates == nullptr) return {};
  if (!is_uniform) return draws_.call(path, entry, function_of(session_, entry), arguments);
  return arguments.empty() ? uniforms_.draw(path, kZero, kOne)
                           : uniforms_.draw(path, arguments[0], arguments[1]);
}

Value TracedBuiltins::on_uniform(Path& path, std::string_view name, const Values& arguments) {
  Store& store = session_.store;
  const auto is_uniform = [&](Value value) { return uniforms_.is_uniform(path, value); };
  if (name == "builtins._apply" && (is_uniform(arguments[1]) || is_uniform(arguments[2]))) {
    const std::string_view sign = store.text(session_.concrete(path, arguments[0]));
    const auto bare_of = [&](Value value) { return call_prelude_(path, "builtins._bare", {value}); };
    const Value left = bare_of(arguments[1]);
    const Value right = bare_of(arguments[2]);
    const Comparison comparison = comparison_spelled(sign);
    return comparison <= Comparison::not_equal ? uniforms_.compare(path, comparison, left, right)
                                               : uniforms_.binary(path, operator_spelled(sign), left, right);
  }

  const Value value = arguments[0];
  if (!is_uniform(value) || (arguments.size() > 1 && arguments[1].is_bound())) return {};
  if (const std::optional<ToInteger> cut = cut_named(name)) return uniforms_.cut(path, value, *cut);
  if (name == "builtins.float" || name == "builtins._bare") return uniforms_.as_numpy(path, value, false);
  if (name == "builtins._is_scalar") return Value::boolean(uniforms_.is_numpy(path, value));
  if (name == "builtins._dtype_of_item") return store.string("float");
  return name == "builtins._is_infinite" ? kFalse : Value();
}

// A built-in that does not know numpy gets an array as the list of its items.
Value TracedBuiltins::on_array(Path& path, const BuiltinEntry& entry, Values& arguments) {
  const std::string_view name = entry.builtin.name;
  const auto is_array = [&](size_t index) { return session_.holds(path, arguments[index], Type::array); };
  for (size_t index = 0; index < arguments.size() && !entry.builtin.takes_numpy; ++index) {
    const Need need = need_of(entry, index);
    if (need >= Need::identity && need < Need::everything && is_array(index))
      arguments[index] = list_of_array(session_, path, arguments[index]);
  }

  if (name == "ndarray._items" && is_array(0)) return bare_list_of(session_, path, arguments[0]);
  if (name == "builtins._cell_value") return value_of_cell(session_, path, arguments[0]);
  if (name == "builtins._scalar") return scalar_of_item(session_, path, arguments[0], arguments[1]);
  if (name == "builtins.sum" && is_array(0)) {
    throw arguments[1].is_bound() ? Deferred{"builtins._sum", arguments}
                                  : Deferred{"ndarray._sum", {arguments[0]}};
  }
  if (name == "builtins._bare_items" && arguments[0].is(Type::tuple)) {
    const auto bare_of = [&](Value item) { return call_prelude_(path, "builtins._bare", {item}); };
    return session_.store.tuple(mapped(session_.store.items(arguments[0]), bare_of));
  }

  // Only a term of other things than Python's numbers can be a scalar.
  if (name != "builtins._bare" && name != "builtins._is_scalar") return {};
  const Value value = arguments[0];
  const bool may_be_scalar = is_term(value) ? !terms_.is_number(value) : value.is(Type::scalar);
  if (may_be_scalar || uniforms_.is_uniform(path, value)) return {};
  return name == "builtins._bare" ? value : kFalse;
}

bool TracedBuiltins::may_hold_instances(const Path& path, Value value, int depth) {
  if (depth > kDeepestValue) return true;
  if (terms_.is_number(value)) return false;
  if (!is_term(value) && !session_.has_symbols(value))
    return statesum::may_hold_instances(session_.store, value);
  if (is_instance(value) || session_.holds(path, value, Type::instance)) return true;
  if (is_symbol(value) && !is_term(value) && !is_object(value)) return true;

  const Values parts = is_term(value)     ? possible_values(terms_, value)
                       : is_object(value) ? session_.record(path, value).items
                                          : session_.store.items(value);
  return std::ranges::any_of(parts, [&](Value part) { return may_hold_instances(path, part, depth + 1); });
}

Value TracedBuiltins::on_instance(Path& path, const BuiltinEntry& entry, Values arguments) {
  const std::string_view name = entry.builtin.name;
  if (name == "classes._new_shape" || name == "classes._new_class")
    session_.decline("the model defines a class");
  if (name == "builtins._blank_of" && depends_on_cells(session_, path, session_.store.tuple(arguments)))
    return Value::none();
  if (name == "builtins._may_hold_instances") return Value::boolean(may_hold_instances(path, arguments[0]));
  if (name == "builtins._is_same_object")
    return Value::boolean(is_object(arguments[0]) && arguments[0] == arguments[1]);
  if (name == "builtins._by_sign") {
    const std::string_view sign = session_.store.text(session_.concrete(path, arguments[0]));
    const Comparison comparison = comparison_spelled(sign);
    return comparison <= Comparison::not_equal
               ? operators_.compare(path, comparison, arguments[1], arguments[2])
               : operators_.binary(path, operator_spelled(sign), arguments[1], arguments[2]);
  }

  const bool is_sized = name == "builtins.len" && session_.is_special(path, arguments[0]);
  if (name == "builtins.iter" && has_own_iterator(session_, path, arguments[0]))
    return call_prelude_(path, name, {call_prelude_(path, "objects._iterable", arguments)});
  if (is_sized && !session_.holds(path, arguments[0], Type::array))
    throw Deferred{"objects._length", arguments};
  if (!is_about_object(name)) return {};

  // On the surface a term looks like neither a number nor an instance.
  const bool moves_last = is_one_of(name, {"builtins._own", "builtins._inherited", "builtins._put"});
  for (size_t index = 0; index < arguments.size(); ++index) {
    const bool is_moved = index == 0 ? terms_.is_number(arguments[0]) : moves_last && index == 2;
    if (!is_moved) arguments[index] = session_.concrete(path, arguments[index]);
  }
  return call_on_surface(session_, path, arguments, function_of(session_, entry));
}

}  // namespace statesum::lattice
