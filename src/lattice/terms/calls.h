// Applies one of the machine's own operations to terms, by calling it on every combination that occurs.
// The result is a diagram, or a gate where the terms have those.
#pragma once

#include "lattice/terms/applied.h"

namespace statesum::lattice {

// The function gives constants, may throw a Failure, and is kept if the operands are too wide to work out.
// Throws Declined if their values are too many to tell whether it fails.
Applied apply(Terms& terms, const Function& function, const Values& operands, Recipe recipe = {});

// For a function that never fails, and gives booleans.
Value apply_test(Terms& terms, const Function& test, const Values& operands, Recipe recipe = {});

// The same for one term. A choice stays a choice, so its condition can still be taken apart.
Value test_term(Terms& terms, Value value, const Function& test, Recipe recipe = {}, int depth = 0);

// Whether the term has that very value.
Value test_option(Terms& terms, Value value, Value option);

// All the values that a term has, and perhaps more. Throws Declined if they are too many.
Values possible_values(Terms& terms, Value value, int depth = 0);

// The term as a single diagram, where it is made of few.
Value compacted(Terms& terms, Value value);

}  // namespace statesum::lattice
