// Answers questions about a model that draws one lattice, by sweeping it.
#pragma once

#include <memory>

#include "lattice/terms/declined.h"
#include "program/model/instance.h"
#include "program/model/method.h"

namespace statesum::lattice {

// Whether the model may draw a lattice, and the query is one for a sweep.
bool may_apply(Instance& instance, const Query* query);

// Traces the model and plans its sweeps. It freezes the instance's store, and the instance must outlive it.
// Throws Declined if the model is better left to the machine, and a Failure if some run of it is an error.
// Without a query, the method can only explain.
//
// With `only_if_quick`, it gives nothing where it would have to trace a very long lattice whole, or where its
// diagrams take more than a moment.
std::unique_ptr<Method> make_method(Instance& instance, const Query* query, bool only_if_quick);

}  // namespace statesum::lattice
