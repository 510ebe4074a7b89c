// Exact sums over all the runs of one pass. Each throws Revised, NotATrial and Failure.
#pragma once

#include "script/trials/context.h"
#include "script/trials/findings.h"

namespace statesum::script {

// `rough` is from a simulation with the same columns, which gives the variances.
Findings sum_over_pass(Context& context, Trial& trial, const Findings& rough);

// Of what a pass adds to that tally.
Value mean_square(Context& context, Trial& trial, uint32_t column);

// What a pass adds to those tallies, with its chance, unless there are more such rows than `most`.
struct Case {
  Values amounts;
  Quantity chance;
};
std::optional<std::vector<Case>> cases_of(Context& context, Trial& trial,
                                          const std::vector<uint32_t>& columns, size_t most);

}  // namespace statesum::script
