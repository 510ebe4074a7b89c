// The results of random() and uniform(), drawn lazily.
//
// Such a value is `scale * u + offset`, where all that is known of u is an interval that holds it. A
// comparison that the interval does not settle draws on which side u lies, and narrows the interval for every
// value that shares it. Ties have chance 0 and are ignored.
#pragma once

#include <optional>

#include "program/draw.h"
#include "program/numeric.h"

namespace statesum {

// Uniform between two finite numbers.
Value make_uniform(Store& store, Value from, Value to);

// At least one operand is a uniform.
Value calculate_uniform(Store& store, Operator operation, Value left, Value right);

// These give nothing, and fill in `draw`, while the interval is too wide to tell.
std::optional<int> compare_uniform(Store& store, Value left, Value right, Draw& draw);
std::optional<Value> cut_uniform(Store& store, Value uniform, Cut cut, Draw& draw);

void narrow_uniform(Store& store, const Draw& draw, uint64_t option);

}  // namespace statesum
