// numpy's scalars: what comes out of an array, and what is worked out from that.
//
// A Type::scalar holds one number, which may still be a counter, a card or a uniform. Its tag is its
// ScalarKind. Most are never made; see scalar_guesses.h.
#pragma once

#include "program/values/store.h"
#include "program/values/value.h"

namespace statesum {

// A whole fraction is an integer here, so `int64 * 2.0` cannot be told from `int64 * 2`. Both are `whole`,
// and what would depend on the difference is refused.
//
// The *narrow* kinds after those three are never left bare, and a number that would wrap round in one is
// refused.
enum class ScalarKind : uint32_t {
  boolean,
  whole,
  floating,
  int8,
  int16,
  int32,
  uint8,
  uint16,
  uint32,
  uint64
};

inline bool is_narrow(ScalarKind kind) {
  return kind > ScalarKind::floating;
}

// The number within a scalar. Any other value is given back.
inline Value bare(const Store& store, Value value) {
  return value.is(Type::scalar) ? store.items(value)[0] : value;
}

inline bool is_scalar_of(const Store& store, Value value, ScalarKind kind) {
  return value.is(Type::scalar) && ScalarKind{store.object(value).tag} == kind;
}

// Text and signals are given back as they are.
Value make_scalar(Store& store, Value number, ScalarKind kind);

// The same for an item of an array with this dtype; see prelude/numpy/numpy._dtypes.py.
Value scalar_of_item(Store& store, Value item, Value dtype);

// What a scalar may hold, besides a card.
inline bool may_be_scalar(Value value) {
  return value.is_number() || value.is(Type::linear) || value.is(Type::uniform) || value.is(Type::token);
}

// Python's booleans add up as integers. They are made so here, since that would otherwise be a telling use.
inline Value as_number(Value operand) {
  return operand.is(Type::boolean) ? Value::small(operand.as_word()) : operand;
}

// For one of Python's numbers, the kind that numpy would take it for.
ScalarKind scalar_kind_of(const Store& store, Value operand);

// From the name of an array's dtype.
ScalarKind scalar_kind_named(std::string_view dtype);

// Of a sum or a product. Python's integers take on a narrow kind, and numpy's are treated alike.
ScalarKind common_kind(ScalarKind first, ScalarKind second);

// For a narrow kind.
std::string_view narrow_name(ScalarKind kind);
void expect_in_range(Value number, ScalarKind kind);

void expect_int64(const Store& store, Value number);

// Whether any two of the items that are equal are also the same, as True, 1 and numpy's 1 are not.
bool are_ties_alike(const Store& store, ValueSpan items);

}  // namespace statesum
