// The mean of a model's outcome, where that is linear in the tallies of its trials.
#pragma once

#include <optional>
#include "program/model/instance.h"
#include "program/model/method.h"

namespace statesum::script {

// False if the model never draws, or does more than draw.
bool may_have_trials(Instance& instance);

// Null if the model has no trials, or if any of it is beyond the rules for them: the machine must then
// say what is wrong, or answer. Throws a Failure for a limit.
std::unique_ptr<Method> mean_by_trials(const ModelFile& file, Settings settings, const Query& query,
                                       Budget& budget);

}  // namespace statesum::script
