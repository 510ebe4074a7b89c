#pragma once

#include <statesum/statesum.h>

#include "program/model/method.h"
#include "program/values/store.h"

namespace statesum {

// Asks the method in one arithmetic after another until the answer is as the options want it, and fills it
// in.
//
// Exact falls back to bounds where no exact answer can be had. Modular falls back to exact where an inverse
// is missing. Bounds that are too wide are tried with more of the states, then with more bits, then exactly.
void solve(Method& method, Store& store, const Query& query, const Options& options, Answer& answer);

}  // namespace statesum
