// Tests an answer against simulated runs of the plain program.
//
// Each test rests on an inequality that holds for every distribution, and a right answer fails one with a
// chance below 10^-12. A run that was cut off counts as whatever would suit the answer best.
#pragma once

#include <statesum/statesum.h>

#include "process/sampling/trials.h"

namespace statesum {

// Whether runs could tell anything about such an answer.
bool trials_can_test(const Answer& answer, const Options& options);

// Gives false if these runs could tell nothing after all. Throws a Failure if they contradict the answer. A
// mean needs the `variance` of the same model.
bool test_by_trials(const Answer& answer, const Answer* variance, const Trials& trials, Store& store);

}  // namespace statesum
