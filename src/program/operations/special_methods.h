// What the prelude does for instances and arrays: their properties and their operators.
#pragma once

#include "program/containers/compare.h"
#include "program/operations/runtime.h"
#include "program/values/numeric.h"

namespace statesum {

// Of an instance, a class or what `super()` gives. It gives a result or a signal.
Value read_attribute(Runtime& runtime, Value owner, Value name);
// Of an instance or a class, by way of its properties. An unbound value deletes it. It gives None or a
// signal.
Value assign_attribute(Runtime& runtime, Value owner, Value name, Value value, bool is_guarded = true);

// Each leaves an operation to the prelude, which calls the special method or says that there is none.
Value special_binary(Runtime& runtime, Operator operation, Value left, Value right, bool in_place);
Value special_comparison(Runtime& runtime, Comparison comparison, Value left, Value right);

}  // namespace statesum
