// What all the sweeps need in order to be saved, and shared among ranks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/budget.h"
#include "base/checkpoint.h"
#include "numbers/arithmetic.h"
#include "numbers/stored.h"
#include "sweep/rules/problem.h"

namespace statesum::sweep {

// Names the problem in a checkpoint's keys. It covers all that the sums and the states' packing depend on.
std::string fingerprint(const Problem& problem);

std::string name_of(const Arithmetic& arithmetic);

// A sum of weights that a sweep in this arithmetic has saved. Throws a Failure for any other number.
Quantity read_sum(RecordReader& record, const Arithmetic& arithmetic);

// The processes that share the work. Without any, it has one rank.
const Communicator& communicator_of(const Budget& budget);

// Every rank's sum, by rank.
std::vector<std::optional<Quantity>> gather_sums(const Communicator& communicator,
                                                 const std::optional<Quantity>& own);

}  // namespace statesum::sweep
