// The results of random() and uniform(), drawn lazily.
//
// Such a value is `scale * u + offset`, where all that is known of u is an interval that holds it. A
// comparison that the interval does not settle draws on which side u lies, and narrows the interval for every
// value that shares it. Ties have chance 0 and are ignored.
#pragma once

#include <optional>

#include "program/operations/draw.h"
#include "program/operations/undecided.h"
#include "program/values/numeric.h"

namespace statesum {

// Uniform between two finite numbers.
Value make_uniform(Store& store, Value from, Value to);

// It gives nothing, and fills in `draw`, while the interval is too wide to tell.
std::optional<Value> cut_uniform(Store& store, Value uniform, ToInteger cut, Draw& draw);

// What a sample shows: the value at one of that many places between the ends of u.
constexpr uint64_t kPointsOfUniform = uint64_t{1} << 53;
Value point_of_uniform(Store& store, ValueSpan ends, Value scale, Value offset, uint64_t place);

const Undecided& uniform_kind();

}  // namespace statesum
