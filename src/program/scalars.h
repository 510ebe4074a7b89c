// numpy's scalars: what comes out of an array, and what is worked out from that.
//
// A Type::scalar holds one number, which may still be a counter, a card or a uniform. Its tag is its
// ScalarKind. Most are never made; see scalar_guesses.h.
#pragma once

#include "program/compare.h"
#include "program/numeric.h"
#include "program/runtime.h"

namespace statesum {

// A whole fraction is an integer here, so `int64 * 2.0` cannot be told from `int64 * 2`. Both are `whole`,
// and what would depend on the difference is refused.
enum class ScalarKind : uint32_t { boolean, whole, floating };

// The number within a scalar. Any other value is given back.
inline Value bare(const Store& store, Value value) {
  return value.is(Type::scalar) ? store.items(value)[0] : value;
}

inline bool is_scalar_of(const Store& store, Value value, ScalarKind kind) {
  return value.is(Type::scalar) && ScalarKind{store.object(value).tag} == kind;
}

// Text and signals are given back as they are.
Value make_scalar(Store& store, Value number, ScalarKind kind);

// The same for an item of an array with this dtype; see prelude/ndarray.py.
Value scalar_of_item(Store& store, Value item, Value dtype);

// An operator as numpy applies it to two items. The result is bare, or a signal.
Value calculate_as_numpy(Runtime& runtime, Operator operation, Value left, Value right, ScalarKind result);

// In each of these an operand is a scalar, and none is an array or an instance. They give a result or a
// signal.
Value scalar_binary(Runtime& runtime, Operator operation, Value left, Value right);
Value scalar_unary(Runtime& runtime, char operation, Value operand);
Value scalar_comparison(Runtime& runtime, Comparison comparison, Value left, Value right);

// `calculate`, for two numbers that may be bare scalars. It notes a telling use where numpy might differ.
Value calculate_as_python(Store& store, Operator operation, Value left, Value right);

// Whether any two of the items that are equal are also the same, as True, 1 and numpy's 1 are not.
bool are_ties_alike(const Store& store, ValueSpan items);

}  // namespace statesum
