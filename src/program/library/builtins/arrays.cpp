// What prelude/numpy/ needs of the machine.
#include <algorithm>
#include <cmath>

#include "base/collections.h"
#include "program/containers/arrays.h"
#include "program/library/builtins/groups.h"
#include "program/operations/builtin.h"
#include "program/operations/operators.h"
#include "program/undecided/linear.h"
#include "program/values/errors.h"
#include "program/values/nearest_double.h"
#include "program/values/numeric.h"
#include "program/values/rough.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

Value new_array(const Call& call) {
  if (call[0].is(Type::unknown)) return call[0];
  Value list = call[0];
  const Value places = call.get_or(2, Value::none());
  if (is_of_trials(list) && places.is(Type::range)) call.runtime.settle(list, Need::positions);
  return make_array(call.store, list, call[1], places);
}

// From its rows, or from its numbers if the shape of a row is empty.
Value make_nest(const Call& call) {
  const Value array = make_array(call.store, call[0], call[1]);
  if (!call.store.items(call[2]).empty()) call.store.edit(array).items.push_back(call[2]);
  return array;
}

Value row_shape(const Call& call) {
  const Values& parts = call.store.items(call[0]);
  return parts.size() > 2 ? parts[2] : call.store.tuple({});
}

bool has_places_named(const Store& store, Value value, std::string_view name) {
  if (!value.is(Type::array)) return false;
  const Value places = store.items(value)[1];
  return places.is(Type::string) && store.text(places) == name;
}

// The prelude goes through cells, so that their list may be any that a comprehension takes.
Value array_items(const Call& call) {
  return has_places_named(call.store, call[0], "cells")
             ? call.runtime.defer("numpy._views._values_of_cells", call.arguments)
             : bare_list_of(call.store, call[0]);
}

// An operator on two items, by its sign and the dtype of its result.
Value apply_sign(const Call& call) {
  const std::string_view sign = call.store.text(call[0]);
  if (const Comparison comparison = comparison_spelled(sign); comparison <= Comparison::not_equal)
    return apply_comparison(call.runtime, comparison, bare(call.store, call[1]), bare(call.store, call[2]));
  return calculate_as_numpy(call.runtime, operator_spelled(sign), call[1], call[2],
                            scalar_kind_named(call.store.text(call[3])));
}

// The dtype of an array that holds just this value, or else the name of its type.
Value dtype_of_item(const Call& call) {
  Store& store = call.store;
  if (is_scalar_of(store, call[0], ScalarKind::boolean)) return store.string("bool");
  if (is_scalar_of(store, call[0], ScalarKind::floating)) return store.string("float");
  if (const ScalarKind kind = scalar_kind_of(store, call[0]); is_narrow(kind))
    return store.string(narrow_name(kind));
  if (is_token(call[0]) && !domain_of(call[0]).is(Type::range)) reject_token(call[0]);

  const std::string_view type = type_name(store, call[0]);
  expect_int64(store, call[0]);
  return store.string(type == "int" || call[0].is(Type::scalar) || is_token(call[0]) ? "auto" : type);
}

// Of an array with items of both dtypes. numpy takes a float for a uint64 with an int64.
std::string_view wider_dtype(std::string_view first, std::string_view second) {
  constexpr std::array<std::string_view, 4> kNumbers = {"bool", "int", "auto", "float"};  // narrowest first
  const auto width = [&](std::string_view dtype) -> double {
    if (is_narrow(scalar_kind_named(dtype))) return 0.5;
    const auto* place = std::ranges::find(kNumbers, dtype);
    if (place == kNumbers.end()) throw unsupported("an array of anything but numbers alone or strings alone");
    return static_cast<double>(place - kNumbers.begin());
  };
  if (first == "str" && second == "str") return first;
  if (width(first) == width(second) && first != second)
    throw unsupported("a mix of numpy's small integer types");

  const std::string_view wider = width(first) < width(second) ? second : first;
  return wider == "int" && (first == "uint64" || second == "uint64") ? "auto" : wider;
}

Value common_dtype(const Call& call) {
  const Values& dtypes = call.store.items(call[0]);
  std::string_view widest = dtypes.empty() ? "float" : call.store.text(dtypes[0]);
  for (const Value dtype : dtypes) widest = wider_dtype(widest, call.store.text(dtype));
  return call.store.string(widest);
}

Value is_whole_number(const Call& call) {
  if (is_token(call[0]) && !domain_of(call[0]).is(Type::range)) reject_token(call[0]);
  if (!call[0].is(Type::linear)) return Value::boolean(call[0].is_integer() || is_token(call[0]));

  if (!std::ranges::all_of(call.store.items(call[0]), &Value::is_integer) ||
      !call.store.scalar_guesses().takes_counters_as_whole())
    reject_counter(call.store, call[0]);
  return Value::boolean(true);
}

// The length of arange(), as numpy works it out.
Value steps_in_floats(const Call& call) {
  const auto rounded = [&](size_t index) {
    return nearest_double(call.store, expect_number(call.store, call[index], "a bound"));
  };
  return make_rough(std::ceil((rounded(1) - rounded(0)) / rounded(2)));
}

Value bare_items(const Call& call) {
  const Values items = mapped(call.store.items(call[0]), [&](Value item) { return bare(call.store, item); });
  return call.store.tuple(items);
}

Value has_histogram(const Call& call) {
  return Value::boolean(
      call[0].is(Type::history) &&
      call.runtime.guesses.history(call.store.object(call[0]).tag).keeps(HistoryRule::Part::histogram));
}

// statistics.mean converts its result to the type of the data.
Value expect_exact_mean(const Call& call) {
  if (bare(call.store, call[1]).is_integer()) return Value::none();

  call.store.scalar_guesses().note_telling_use();
  const ScalarKind kind = scalar_kind_of(call.store, call[0]);
  if (!call[0].is(Type::scalar) || (kind != ScalarKind::whole && !is_narrow(kind))) return Value::none();
  throw unsupported("statistics.mean() of numpy's integers, which cuts the mean to an integer")
      .help("use numpy.mean(...)");
}

}  // namespace

Builtins array_builtins() {
  return {
      {"builtins._array", "list:nothing dtype places?", new_array},
      {"builtins._nest", "list:nothing dtype row_shape:nothing", make_nest},
      {"builtins._cell_value", "cell:nothing",
       [](const Call& call) { return value_of_cell(call.store, call[0]); }},
      {"builtins._is_dtype", "value:nothing",
       [](const Call& call) { return Value::boolean(has_places_named(call.store, call[0], "dtype")); }},
      {"builtins._is_narrow", "dtype",
       [](const Call& call) {
         return Value::boolean(is_narrow(scalar_kind_named(call.store.text(call[0]))));
       }},
      {"builtins._is_infinite", "value:number",
       [](const Call& call) { return Value::boolean(call[0].is(Type::infinity)); }},
      {"builtins._steps_in_floats", "start stop step", steps_in_floats},
      {"builtins._apply", "sign left:nothing right:nothing dtype", apply_sign},
      {"builtins._scalar", "item:nothing dtype",
       [](const Call& call) { return scalar_of_item(call.store, call[0], call[1]); }},
      {"builtins._bare", "value:nothing", [](const Call& call) { return bare(call.store, call[0]); }},
      {"builtins._is_scalar", "value:nothing",
       [](const Call& call) { return Value::boolean(call[0].is(Type::scalar)); }},
      {"builtins._has_histogram", "list:nothing", has_histogram},
      {"builtins._bare_items", "items:positions", bare_items},
      {"builtins._dtype_of_item", "value:number", dtype_of_item, kTakesNumpy},
      {"builtins._common_dtype", "dtypes", common_dtype},
      {"builtins._is_whole", "value:number", is_whole_number},
      {"statistics._expect_exact_mean", "total:nothing mean:nothing", expect_exact_mean},

      {"ndarray._items", "self:nothing", array_items},
      {"ndarray._row_shape", "self:nothing", row_shape},
      {"ndarray._base", "self:nothing", [](const Call& call) { return call.store.items(call[0])[0]; }},
      {"ndarray._places", "self:nothing", [](const Call& call) { return call.store.items(call[0])[1]; }},
      {"ndarray._known_dtype", "self:nothing",
       [](const Call& call) { return call.store.object(call[0]).extra; }},
  };
}

}  // namespace statesum
