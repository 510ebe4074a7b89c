// For where the rounding of CPython's floats shows.
#pragma once

#include "program/values/store.h"

namespace statesum {

// The float that CPython would have for any number. Store::to_double is quicker, and may be its neighbor.
double nearest_double(const Store& store, Value number);

}  // namespace statesum
