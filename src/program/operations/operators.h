// Python's operators on values of any type. Each gives a result or a signal; see runtime.h.
#pragma once

#include "program/containers/compare.h"
#include "program/operations/runtime.h"
#include "program/values/numeric.h"
#include "program/values/scalars.h"

namespace statesum {

Value apply_binary(Runtime& runtime, Operator operation, Value left, Value right);

// An augmented assignment, which changes a mutable left operand.
Value apply_in_place(Runtime& runtime, Operator operation, Value left, Value right);

// '-', '+', '~', or '!' for `not`.
Value apply_unary(Runtime& runtime, char operation, Value operand);

Value apply_comparison(Runtime& runtime, Comparison comparison, Value left, Value right);

// True or False.
Value test_truth(Runtime& runtime, Value value);

Value read_item(Runtime& runtime, Value container, Value index);

// These give None. An unbound value deletes the item.
Value write_item(Runtime& runtime, Value container, Value index, Value value);
Value add_item(Runtime& runtime, Value container, Value item);
Value add_all_items(Runtime& runtime, Value container, Value iterable);

// With numpy's scalars, in operators_numpy.cpp.

// An operator as numpy applies it to two items. The result is bare, or a signal.
Value calculate_as_numpy(Runtime& runtime, Operator operation, Value left, Value right, ScalarKind result);

// In each of these an operand is a scalar, and none is an array or an instance. They give a result or a
// signal.
Value scalar_binary(Runtime& runtime, Operator operation, Value left, Value right);
Value scalar_unary(Runtime& runtime, char operation, Value operand);
Value scalar_comparison(Runtime& runtime, Comparison comparison, Value left, Value right);

// `calculate`, for two numbers that may be bare scalars. It notes a telling use where numpy might differ.
Value calculate_as_python(Store& store, Operator operation, Value left, Value right);

}  // namespace statesum
