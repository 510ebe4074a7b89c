// Python's operators on values of any type. Each gives a result or a signal; see runtime.h.
#pragma once

#include "program/compare.h"
#include "program/numeric.h"
#include "program/runtime.h"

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

}  // namespace statesum
